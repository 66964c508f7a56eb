#include "judge/event/tournament/standings_export.hpp"

namespace agon::judge::tournament {
namespace {

using Figures = std::vector<std::pair<const char*, double>>;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Figures figures_of(const Plan& plan, const Standing& row) {
  Figures figures{{"games", row.games}};
  if (!plan.is_solo()) {
    figures.insert(
        figures.end(),
        {{"wins", row.wins}, {"draws", row.draws}, {"losses", row.losses}, {"points", row.points}});
  }
  if (plan.format == Format::swiss) {
    figures.insert(figures.end(), {{"buchholz", row.buchholz}, {"byes", row.byes}});
  } else if (plan.format == Format::knockout) {
    figures.emplace_back("rounds_survived", row.rounds_survived);
  }
  figures.insert(figures.end(), {{"forfeits", row.forfeits},
                                 {"mean_score", row.mean_score()},
                                 {"score_error", row.score.error()}});
  if (plan.is_solo()) {
    figures.insert(figures.end(), {{"lead", row.lead.value()}, {"lead_error", row.lead.error()}});
  } else {
    figures.insert(
        figures.end(),
        {{"elo", row.rating.elo}, {"elo_error", row.rating.error}, {"group", row.rating.group}});
  }
  figures.emplace_back("think_ms", row.think_ms);
  return figures;
}

std::string csv_text(std::string_view text) {
  const std::string safe = printable(text);
  const bool is_formula = trim(safe).find_first_of("=+-@") == 0;
  std::string cell = is_formula ? "\"'" : "\"";
  for (std::size_t i = 0; i < safe.size(); ++i) {
    cell.append(safe[i] == '"' ? 2 : 1, safe[i]);
    // Where a spreadsheet splits at semicolons, what follows one starts a cell.
    if (safe[i] == ';' && trim(std::string_view(safe).substr(i + 1)).find_first_of("=+-@\"") == 0) {
      cell += '\'';
    }
  }
  return cell + '"';
}

}  // namespace

std::vector<std::string> marks_of(const Plan& plan, const Entrant& entrant) {
  const Hosting& hosting = plan.match.hosting;
  auto marks = agon::marks_of(
      {.sandboxed = hosting.sandbox, .clocked = hosting.clock, .remote = entrant.remote});
  if (entrant.late) {
    marks.insert(marks.begin(), "late");
  }
  return marks;
}

OrderedJson standings_json(const Plan& plan, const Standings& standings) {
  const auto write_row = [&](const Standing& row) {
    const Entrant& entrant = plan.entrants[row.agent];
    OrderedJson json{{"agent", entrant.name}, {"rank", row.rank}};
    for (const auto& [name, value] : figures_of(plan, row)) {
      json[name] = json_number(rounded(value));
    }
    OrderedJson& causes = json["forfeit_causes"] = OrderedJson::object();
    for (const auto& [verdict, forfeits] : row.causes) {
      causes[std::string(agon::to_string(verdict))] = forfeits.count;
    }
    json["late"] = entrant.late;
    json["marks"] = marks_of(plan, entrant);
    return json;
  };
  return {{"game", plan.game().name},
          {"format", to_string(plan.format)},
          {"matches", standings.matches},
          {"planned", standings.schedule.total_matches},
          {"standings", json_list(standings.rows, write_row)}};
}

std::string standings_csv(const Plan& plan, const Standings& standings) {
  std::string text = "rank,agent";
  for (const auto& [name, value] : figures_of(plan, {})) {
    text += fmt::format(",{}", name);
  }
  text += ",marks\n";
  for (const Standing& row : standings.rows) {
    text += fmt::format("{},{}", row.rank, csv_text(plan.entrants[row.agent].name));
    for (const auto& [name, value] : figures_of(plan, row)) {
      text += ',' + (std::isfinite(value) ? number_text(rounded(value)) : "");
    }
    text += fmt::format(",{}\n", join(marks_of(plan, plan.entrants[row.agent]), " "));
  }
  return text;
}

}  // namespace agon::judge::tournament
