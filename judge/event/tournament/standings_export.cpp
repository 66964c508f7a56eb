#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/csv.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::tournament {
namespace {

using Figures = std::vector<std::pair<const char*, double>>;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Figures figures_of(const TournamentPlan& plan, const Standing& row) {
  Figures figures{{"games", row.games}};
  if (!plan.is_solo()) {
    figures.insert(
        figures.end(),
        {{"wins", row.wins}, {"draws", row.draws}, {"losses", row.losses}, {"points", row.points}});
  }
  if (plan.format == Format::swiss) {
    figures.insert(figures.end(), {{"buchholz", row.placing.buchholz}, {"byes", row.placing.byes}});
  } else if (plan.is_knockout()) {
    figures.emplace_back("rounds_survived", row.placing.rounds_survived);
  }
  figures.insert(figures.end(), {{"forfeits", row.forfeits},
                                 {"mean_score", row.mean_score()},
                                 {"score_error", row.score.error()}});
  if (plan.is_solo()) {
    figures.insert(figures.end(), {{"lead", row.lead.value}, {"lead_error", row.lead.error}});
  } else {
    figures.insert(
        figures.end(),
        {{"elo", row.rating.elo}, {"elo_error", row.rating.error}, {"group", row.rating.group}});
  }
  figures.emplace_back("think_ms", row.think_ms);
  return figures;
}

/// The CSV has these after the marks, because programs may rely on the order of its other columns.
Figures further_figures_of(const TournamentPlan& plan, const Standing& row) {
  Figures figures;
  if (!plan.is_solo()) {
    figures = {{"lead", row.lead.value}, {"lead_error", row.lead.error}};
  }
  figures.insert(figures.end(),
                 {{"best_place", row.places.best}, {"worst_place", row.places.worst}});
  if (plan.format == Format::swiss) {
    figures.emplace_back("walkovers", row.placing.walkovers);
  } else if (plan.is_knockout()) {
    figures.emplace_back("byes", row.placing.byes);
  }
  return figures;
}

OrderedJson row_json(const Tournament& tournament, const Standing& row) {
  const Entrant& entrant = tournament.plan.entrants[row.agent];
  OrderedJson json = figures_json(tournament.plan, entrant.name, row);
  json["late"] = entrant.late;
  json["marks"] = marks_of(tournament, row);
  return json;
}

OrderedJson amendment_json(const Amendment& amendment) {
  return {{"number", amendment.number},
          {"time", amendment.time},
          {"kind", to_string(amendment.kind)},
          {"agent", amendment.agent.empty() ? OrderedJson() : OrderedJson(amendment.agent)},
          {"match", amendment.match ? OrderedJson(amendment.match->id()) : OrderedJson()},
          {"why", amendment.why},
          {"text", amendment.text()}};
}

void add_stages(OrderedJson& json, const Record& record) {
  const fs::path folder = real_path(record.folder().path() / ".");
  OrderedJson stages = OrderedJson::array();
  for (const Stage& stage : read_stages(folder.parent_path())) {
    const bool is_this = folder.filename() == stage.folder;
    json["stage"] = is_this ? OrderedJson(stage.name) : json["stage"];
    stages.push_back(
        {{"name", stage.name},
         {"folder", stage.folder},
         {"format", to_string(stage.plan.format)},
         {"finished", is_this ? record.tournament().is_finished()
                              : was_finished(Folder(folder.parent_path() / stage.folder))}});
  }
  json["stages"] = json["stage"].is_null() ? OrderedJson::array() : stages;
}

}  // namespace

std::vector<std::string> marks_of(const Tournament& tournament, const Standing& row) {
  const Hosting& hosting = tournament.plan.match.hosting;
  const Rulings& rulings = tournament.rulings;
  std::vector<std::string> marks;
  for (const auto& [applies, mark] : {std::pair{tournament.plan.entrants[row.agent].late, "late"},
                                      {rulings.is_absent(row.agent), "withdrawn"},
                                      {rulings.is_replaced(row.agent), "replaced"},
                                      {row.old_rules_games > 0, "changed-game"},
                                      {row.rank == 0, "unranked"}}) {
    if (applies) {
      marks.emplace_back(mark);
    }
  }
  std::ranges::move(agon::marks_of({.sandboxed = hosting.sandbox,
                                    .clocked = hosting.clock,
                                    .remote = rulings.entrants()[row.agent].remote}),
                    std::back_inserter(marks));
  return marks;
}

OrderedJson figures_json(const TournamentPlan& plan, const std::string& name, const Standing& row) {
  OrderedJson json{{"agent", name}, {"rank", row.rank > 0 ? OrderedJson(row.rank) : OrderedJson()}};
  for (const auto list : {figures_of, further_figures_of}) {
    for (const auto& [figure, value] : list(plan, row)) {
      json[figure] = json_number(rounded(value));
    }
  }
  OrderedJson& causes = json["forfeit_causes"] = OrderedJson::object();
  for (const auto& [verdict, forfeits] : row.causes) {
    causes[std::string(agon::to_string(verdict))] = forfeits.count;
  }
  json["failed"] = row.failed;
  return json;
}

std::string seed_hash(const TournamentPlan& plan) { return sha256_hex(plan.match.seed); }

bool is_seed_public(const Record& record) {
  return record.plan().is_public || fs::exists(record.folder().seed());
}

OrderedJson standings_json(const Tournament& tournament, const Standings& standings,
                           const std::optional<Anchor>& anchor) {
  const TournamentPlan& plan = tournament.plan;
  const std::optional<Anchor>& pinned = anchor ? anchor : plan.anchor;
  OrderedJson json{
      {"game", plan.game().name},
      {"format", to_string(plan.format)},
      {"matches", tournament.results.size()},
      {"planned", tournament.total_matches},
      {"finished", tournament.is_finished()},
      {"rounds", tournament.total_rounds()},
      {"ranked_by", ranked_by(plan)},
      {"anchor", pinned ? OrderedJson{{"agent", pinned->agent}, {"elo", json_number(pinned->elo)}}
                        : OrderedJson()},
      {"seed_hash", seed_hash(plan)},
      {"seed", nullptr},
      {"changed_game_matches", standings.old_rules_matches},
      {"amendments", json_list(tournament.rulings.amendments(), amendment_json)},
      {"unplayable", OrderedJson::array()},
      {"unreadable", OrderedJson::array()},
      {"stage", nullptr},
      {"stages", OrderedJson::array()}};
  if (plan.separate > 0) {
    json["separated"] = are_places_separated(tournament);
  }
  json["standings"] =
      json_list(standings.rows, [&](const Standing& row) { return row_json(tournament, row); });
  return json;
}

OrderedJson standings_json(const Record& record, const Standings& standings,
                           const std::optional<Anchor>& anchor) {
  const Tournament& tournament = record.tournament();
  OrderedJson json = standings_json(tournament, standings, anchor);
  json["seed"] = is_seed_public(record) ? OrderedJson(tournament.plan.match.seed) : OrderedJson();
  for (const Unplayable& each : record.unplayable()) {
    json["unplayable"].push_back(
        {{"match", each.slot.id()},
         {"agents", tournament.plan.names_of(tournament.seats_of(each.slot))},
         {"reason", split(each.reason, '\n').front()}});
  }
  for (const auto& [file, reason] : record.unreadable()) {
    json["unreadable"].push_back({{"file", file}, {"reason", reason}});
  }
  add_stages(json, record);
  return json;
}

void store_standings(const Record& record) {
  write_file(record.folder().standings(),
             json_line(standings_json(record, standings_of(record.tournament()))),
             /*overwrite=*/true);
}

std::string standings_csv(const Tournament& tournament, const Standings& standings) {
  return standings_csv(tournament.plan, standings.rows, [&](const Standing& row) {
    return std::pair(tournament.plan.entrants[row.agent].name, marks_of(tournament, row));
  });
}

std::string standings_csv(const TournamentPlan& plan, const std::vector<Standing>& rows,
                          const RowLabels& labels_of) {
  std::string text = "rank,agent";
  const auto add_names = [&](const Figures& figures) {
    for (const auto& [name, value] : figures) {
      text += fmt::format(",{}", name);
    }
  };
  const auto add_values = [&](const Figures& figures) {
    for (const auto& [name, value] : figures) {
      text += ',' + (std::isfinite(value) ? number_text(rounded(value)) : "");
    }
  };
  add_names(figures_of(plan, {}));
  text += ",marks";
  add_names(further_figures_of(plan, {}));
  text += '\n';
  for (const Standing& row : rows) {
    const auto [name, marks] = labels_of(row);
    text += fmt::format("{},{}", row.rank > 0 ? fmt::to_string(row.rank) : "", csv_text(name));
    add_values(figures_of(plan, row));
    text += ',' + join(marks, " ");
    add_values(further_figures_of(plan, row));
    text += '\n';
  }
  return marked_for_excel(std::move(text));
}

}  // namespace agon::judge::tournament
