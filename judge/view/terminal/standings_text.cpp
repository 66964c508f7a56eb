#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/terminal/standings_text.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge {
namespace {

using namespace tournament;

/// A cross table for more would not fit any terminal.
constexpr std::size_t kMaxCrossAgents = 24;

std::string points_text(double points) { return number_text(std::round(points * 100) / 100); }

std::string ranking(const Plan& plan, const Standings& standings) {
  using Cell = std::function<std::string(const Standing&)>;
  std::vector<std::pair<std::string, Cell>> columns{
      {"rank", [](const auto& row) { return fmt::to_string(row.rank); }},
      {"agent", [&](const auto& row) { return plan.entrants[row.agent].name; }},
      {"games", [](const auto& row) { return fmt::to_string(row.games); }}};
  if (!plan.is_solo()) {
    columns.emplace_back("won-drawn-lost", [](const auto& row) {
      return fmt::format("{}-{}-{}", row.wins, row.draws, row.losses);
    });
    columns.emplace_back("points", [](const auto& row) { return points_text(row.points); });
    if (plan.format == Format::swiss) {
      columns.emplace_back("Buchholz", [](const auto& row) { return points_text(row.buchholz); });
    }
    columns.emplace_back(
        "Elo", [](const auto& row) { return with_error(row.rating.elo, row.rating.error, 0); });
  }
  if (standings.groups > 1) {
    columns.emplace_back("group", [](const auto& row) {
      return row.games > 0 ? fmt::to_string(row.rating.group) : "";
    });
  }
  const int decimals =
      std::ranges::any_of(standings.rows,
                          [](const auto& row) { return std::abs(row.mean_score()) >= 1000; })
          ? 0
          : 2;
  columns.emplace_back("mean score", [&](const auto& row) {
    return with_error(row.mean_score(), row.score.error(), decimals);
  });
  if (plan.is_solo()) {
    columns.emplace_back("less the next's", [&](const auto& row) {
      return with_error(row.lead.value(), row.lead.error(), decimals);
    });
  }
  columns.emplace_back("forfeits", [](const auto& row) { return fmt::to_string(row.forfeits); });
  columns.emplace_back(
      "", [&](const auto& row) { return join(marks_of(plan, plan.entrants[row.agent])); });

  Table table("rl" + std::string(columns.size() - 3, 'r') + 'l');
  std::vector<std::string> cells(columns.size());
  std::ranges::transform(columns, cells.begin(), [](const auto& column) { return column.first; });
  table.add(cells);
  for (const Standing& row : standings.rows) {
    std::ranges::transform(columns, cells.begin(),
                           [&](const auto& column) { return column.second(row); });
    table.add(cells);
  }
  return fmt::format(
      "{}\n  ± is a 95% interval.{}\n", table.text("  "),
      standings.groups > 1 ? " No games link the groups, so Elo compares only within one." : "");
}

std::string cross_table(const Plan& plan, const Standings& standings) {
  Table table("rl" + std::string(standings.rows.size(), 'r'));
  std::vector<std::string> heading{"", ""};
  while (heading.size() < standings.rows.size() + 2) {
    heading.push_back(fmt::to_string(heading.size() - 1));
  }
  table.add(heading);
  for (std::size_t i = 0; i < standings.rows.size(); ++i) {
    const int agent = standings.rows[i].agent;
    std::vector<std::string> cells{fmt::to_string(i + 1), plan.entrants[agent].name};
    for (const Standing& other : standings.rows) {
      const auto met = standings.cross.find({agent, other.agent});
      cells.push_back(
          met == standings.cross.end()
              ? "."
              : fmt::format("{}/{}", number_text(met->second.points), met->second.games));
    }
    table.add(cells);
  }
  return "\nPoints against each opponent\n" + table.text("  ");
}

std::string bracket(const Plan& plan, const Standings& standings) {
  const auto name = [&](int agent) { return plan.entrants[agent].name; };
  Table table("llrll");
  for (int number = 1; const std::vector<Tie>& round : standings.bracket) {
    for (const Tie& tie : round) {
      const std::string label = &tie == round.data() ? fmt::format("round {}", number++) : "";
      if (tie.agents.size() == 1) {
        table.add({label, name(tie.agents[0]), "bye"});
        continue;
      }
      table.add({label, name(tie.agents[0]), fmt::format("{} : {}", tie.points[0], tie.points[1]),
                 name(tie.agents[1]),
                 tie.is_over && tie.points[0] == tie.points[1]
                     ? name(tie.winner()) + " wins on forfeits, then total score, then seeding"
                     : ""});
    }
  }
  return "\nBracket\n" + table.text("  ");
}

std::string forfeit_list(const Plan& plan, const Standings& standings, const Folder& folder) {
  Table table("lrll");
  for (const Standing& row : standings.rows) {
    for (const auto& [verdict, forfeits] : row.causes) {
      table.add({plan.entrants[row.agent].name, fmt::to_string(forfeits.count),
                 fmt::to_string(agon::to_string(verdict)), folder.log(forfeits.first)});
    }
  }
  const std::string text = table.text("  ");
  return text.empty() ? "" : "\nForfeits, each cause with its first log\n" + text;
}

}  // namespace

std::string standings_text(const Plan& plan, const Results& results, const Folder& folder) {
  const Standings standings = standings_of(plan, results);
  const long planned = standings.schedule.total_matches;
  return fmt::format(
      "{}{}: {}{}\n\n{}{}{}{}", plan.game().name,
      plan.is_solo() ? "" : ", " + to_string(plan.format), standings.matches,
      standings.matches < planned ? fmt::format(" of {} matches so far", planned) : " matches",
      ranking(plan, standings),
      !plan.is_solo() && standings.rows.size() <= kMaxCrossAgents ? cross_table(plan, standings)
                                                                  : "",
      plan.format == Format::knockout ? bracket(plan, standings) : "",
      forfeit_list(plan, standings, folder));
}

std::string leaders_text(const Plan& plan, const Results& results) {
  std::vector<std::string> names;
  for (const Standing& row : standings_of(plan, results).rows) {
    if (names.size() < 3 && row.games > 0) {
      names.push_back(plan.entrants[row.agent].name);
    }
  }
  return "leading: " + join(names);
}

}  // namespace agon::judge
