#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/process.hpp"
#include "judge/view/terminal/standings_text.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge {
namespace {

using namespace tournament;

/// A cross table for more would not fit any terminal.
constexpr std::size_t kMaxCrossAgents = 24;

std::string points_text(double points) { return number_text(std::round(points * 100) / 100); }

std::string rank_text(const Standing& row) { return row.rank > 0 ? fmt::to_string(row.rank) : "-"; }

/// `unit` is what Standing::failed counts.
std::string failure_text(const std::string& name, const Standing& row, std::string_view unit) {
  return row.failed == 0 ? ""
                         : fmt::format("  {} of the {} of {} failed, and do not count.{}\n",
                                       row.failed, unit, printable(name),
                                       row.rank == 0 ? " It keeps making the referee fail, so it "
                                                       "is not ranked until the game is mended."
                                                     : "");
}

std::string places_text(const Standing& row) {
  const auto [best, worst] = row.places;
  return best == worst ? fmt::to_string(best) : fmt::format("{}-{}", best, worst);
}

/// A sentence on whether the first row is really ahead of the second.
std::string verdict_on_first(const TournamentPlan& plan, const std::vector<Standing>& rows) {
  if (rows.size() < 2 || rows[1].rank == 0 || !std::isfinite(rows[0].lead.error)) {
    return "";
  }
  const double lead =
      rows[0].lead.value * (plan.is_solo() && !plan.game().higher_is_better ? -1 : 1);
  const std::string first = printable(plan.entrants[rows[0].agent].name);
  const std::string second = printable(plan.entrants[rows[1].agent].name);
  if (std::abs(lead) <= rows[0].lead.error) {
    return fmt::format("  These games do not show whether {} or {} is stronger.\n", first, second);
  }
  return fmt::format("  {} is clearly stronger than {}.\n", lead > 0 ? first : second,
                     lead > 0 ? second : first);
}

std::string ranking(const Tournament& tournament, const Standings& standings,
                    const std::optional<Anchor>& anchor) {
  const TournamentPlan& plan = tournament.plan;
  using Cell = std::function<std::string(const Standing&)>;
  std::vector<std::pair<std::string, Cell>> columns{
      {"rank", rank_text},
      {"agent", [&](const auto& row) { return plan.entrants[row.agent].name; }},
      {"games", [](const auto& row) { return fmt::to_string(row.games); }}};
  if (!plan.is_solo()) {
    columns.emplace_back("won-drawn-lost", [](const auto& row) { return won_drawn_lost(row); });
    columns.emplace_back("points", [](const auto& row) { return points_text(row.points); });
    if (plan.format == Format::swiss) {
      columns.emplace_back("Buchholz",
                           [](const auto& row) { return points_text(row.placing.buchholz); });
    }
    columns.emplace_back(
        "Elo", [](const auto& row) { return with_error(row.rating.elo, row.rating.error, 0); });
    columns.emplace_back("lead over next", [](const auto& row) {
      return with_error(row.lead.value, row.lead.error, 0);
    });
  }
  if (standings.groups > 1) {
    columns.emplace_back("group", [](const auto& row) {
      return std::isfinite(row.rating.elo) ? fmt::to_string(row.rating.group) : "";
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
      return with_error(row.lead.value, row.lead.error, decimals);
    });
  }
  columns.emplace_back("likely places", places_text);
  columns.emplace_back("forfeits", [](const auto& row) { return fmt::to_string(row.forfeits); });
  columns.emplace_back("", [&](const auto& row) { return join(marks_of(tournament, row)); });

  Table table("rl" + std::string(columns.size() - 3, 'r') + 'l');
  table.add(list_of(columns, [](const auto& column) { return column.first; }));
  for (const Standing& row : standings.rows) {
    table.add(list_of(columns, [&](const auto& column) { return column.second(row); }));
  }
  return fmt::format(
      "{}\n  Ranked by {}. ± is a 95% interval.{}{}\n{}", table.text("  "), ranked_by(plan),
      anchor ? fmt::format(" Elo is measured from {}, which is set to {}.",
                           printable(anchor->agent), number_text(anchor->elo))
             : "",
      standings.groups > 1 ? " No games link the groups, so Elo compares only within one." : "",
      verdict_on_first(plan, standings.rows));
}

std::string cross_table(const TournamentPlan& plan, const Standings& standings) {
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

std::string decision_text(const TournamentPlan& plan, const Tie& tie) {
  const auto names = list_of(tie.order | std::views::take(tie.advancing),
                             [&](int agent) { return plan.entrants[agent].name; });
  const std::string who = join(names) + (names.size() == 1 ? " wins" : " go on");
  if (!tie.is_over) {
    return "";
  }
  switch (tie.decided_by) {
    case Tie::DecidedBy::tie_break: return who + " on forfeits, then total score, then seeding";
    case Tie::DecidedBy::walkover: return who + " by walkover";
    case Tie::DecidedBy::record:
      return who + " by the results as they were when the next round was paired";
    case Tie::DecidedBy::points: break;
  }
  return tie.agents.size() > 2 ? who : "";
}

std::string bracket(const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  const auto name = [&](int agent) { return plan.entrants[agent].name; };
  Table table("llrll");
  std::string last_label;
  for (int number = 1; const std::vector<Tie>& round : tournament.summary.bracket) {
    for (const Tie& tie : round) {
      const std::string label =
          fmt::format("round {}{}", number,
                      std::array{"", ", losers", ", final"}.at(static_cast<std::size_t>(tie.part)));
      const std::string shown = std::exchange(last_label, label) == label ? "" : label;
      if (tie.agents.size() == 1) {
        table.add({shown, name(tie.agents[0]), "bye"});
      } else if (tie.agents.size() == 2) {
        table.add({shown, name(tie.agents[0]), fmt::format("{} : {}", tie.points[0], tie.points[1]),
                   name(tie.agents[1]), decision_text(plan, tie)});
      } else {
        const auto seats = list_of(tie.order, [&](int agent) {
          const auto seat = std::ranges::find(tie.agents, agent) - tie.agents.begin();
          return fmt::format("{} {}", name(agent), points_text(tie.points[seat]));
        });
        table.add({shown, join(seats), "", "", decision_text(plan, tie)});
      }
    }
    ++number;
  }
  return "\nBracket\n" + table.text("  ");
}

std::string bye_list(const TournamentPlan& plan, const Standings& standings) {
  Table table("ll");
  for (const Standing& row : standings.rows) {
    if (row.placing.free_points > 0) {
      table.add({plan.entrants[row.agent].name, points_text(row.placing.free_points)});
    }
  }
  const std::string text = table.text("  ");
  return text.empty() ? "" : "\nPoints from byes and walkovers\n" + text;
}

std::string forfeit_list(const TournamentPlan& plan, const Standings& standings,
                         const Folder& folder) {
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

/// What the reader must know before trusting the standings.
std::string remarks(const Record& record, const Standings& standings) {
  const Tournament& tournament = record.tournament();
  const TournamentPlan& plan = tournament.plan;
  std::string text;
  for (const Unplayable& each : record.unplayable()) {
    const std::vector<std::string> names = plan.names_of(tournament.seats_of(each.slot));
    text += indented(fmt::format("{} ({}) could not be played: {}", each.slot.id(), join(names),
                                 split(each.reason, '\n').front()),
                     "");
  }
  for (const Standing& row : standings.rows) {
    text += row.rank == 0 ? failure_text(plan.entrants[row.agent].name, row, "matches") : "";
  }
  if (standings.old_rules_matches > 0) {
    text += fmt::format(
        "{} matches were judged by an earlier version of the game. To play all again:\n  agon "
        "amend {} rejudge --all --why TEXT\n",
        standings.old_rules_matches, printable(shell_quote(record.folder().path().string())));
  }
  if (plan.separate > 0 && tournament.is_finished()) {
    text += fmt::format(
        "After {} of at most {} rounds, the top {} {}.\n", tournament.rounds.size(), plan.rounds,
        plan.separate == 1 ? "place is" : fmt::format("{} places are", plan.separate),
        are_places_separated(tournament) ? "separated" : "not separated");
  }
  text += fmt::format("SHA-256 of the seed: {}\n", seed_hash(plan));
  return '\n' + text + (is_seed_public(record) ? indented("The seed: " + plan.match.seed, "") : "");
}

}  // namespace

std::string standings_text(const Record& record, const std::optional<Anchor>& anchor) {
  const Tournament& tournament = record.tournament();
  const TournamentPlan& plan = tournament.plan;
  const Standings standings = standings_of(tournament, anchor);
  return fmt::format(
      "{}{}: {}{}\n\n{}{}{}{}{}{}{}", plan.game().name,
      plan.is_solo() ? "" : ", " + to_string(plan.format), tournament.results.size(),
      tournament.is_finished() ? " matches"
                               : fmt::format(" of {} matches so far", tournament.total_matches),
      ranking(tournament, standings, anchor ? anchor : plan.anchor),
      !plan.is_solo() && standings.rows.size() <= kMaxCrossAgents ? cross_table(plan, standings)
                                                                  : "",
      plan.is_knockout() ? bracket(tournament) : "", bye_list(plan, standings),
      forfeit_list(plan, standings, record.folder()), amendments_text(tournament.rulings),
      remarks(record, standings));
}

std::string ranking_text(const Tournament& tournament) {
  return ranking(tournament, standings_of(tournament), tournament.plan.anchor);
}

std::string ladder_text(const ladder::Ladder& ladder, const ladder::LadderStandings& standings) {
  Table table("rlrrrrrrrl");
  table.add({"rank", "agent", "games", "won-drawn-lost", "Elo", "lead over next", "likely places",
             "mean score", "forfeits", ""});
  std::string failures;
  for (const int version : standings.order) {
    const Standing& row = standings.figures[version];
    failures += failure_text(standings.versions[version].name, row, "sets");
    table.add({rank_text(row), standings.versions[version].name, fmt::to_string(row.games),
               won_drawn_lost(row), with_error(row.rating.elo, row.rating.error, 0),
               with_error(row.lead.value, row.lead.error, 0), places_text(row),
               with_error(row.mean_score(), stats::kUnknown, 2), fmt::to_string(row.forfeits),
               join(marks_of(ladder, standings, version))});
  }
  return fmt::format("{}, ladder: {} matches\n\n{}\n  Ranked by Elo{}. ± is a 95% interval.\n{}",
                     ladder.shown_game()->info().name, standings.matches, table.text("  "),
                     standings.anchor > 0
                         ? ", measured from " + printable(standings.versions[standings.anchor].name)
                         : "",
                     failures);
}

std::string served_standings_text(const Json& standings) {
  Table table("rlrrrrl");
  table.add({"rank", "agent", "games", "won-drawn-lost", "Elo", "forfeits", ""});
  for (const Json& row : array_field(standings, "standings")) {
    const auto count = [&](const char* key) { return has_field(row, key) ? dump(row[key]) : "-"; };
    const auto figure = [&](const char* key) {
      return field_or(row, key, number_field, stats::kUnknown);
    };
    table.add({count("rank"), field_or(row, "version", string_field, string_field(row, "agent")),
               count("games"), join({count("wins"), count("draws"), count("losses")}, "-"),
               with_error(figure("elo"), figure("elo_error"), 0), count("forfeits"),
               join(strings_field(row, "marks"))});
  }
  return fmt::format("{}: {} matches\n\n{}", printable(string_field(standings, "game")),
                     int_field(standings, "matches"), table.text("  "));
}

std::string amendments_text(const Rulings& rulings) {
  std::string text;
  for (const Amendment& each : rulings.amendments()) {
    text += indented(fmt::format("{}. {}  {}", each.number, each.time, each.text()), "  ") +
            indented("Reason: " + each.why, "     ");
  }
  return text.empty() ? "" : "\nAmendments\n" + text;
}

std::string leaders_text(const Tournament& tournament) {
  const TournamentPlan& plan = tournament.plan;
  std::vector<std::string> names;
  for (const Standing& row : standings_of(tournament).rows) {
    if (names.size() < 3 && row.games > 0) {
      names.push_back(plan.entrants[row.agent].name);
    }
  }
  return "leading: " + join(names);
}

}  // namespace agon::judge
