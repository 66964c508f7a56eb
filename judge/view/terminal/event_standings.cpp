#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/process.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/standings_text.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge {
namespace {

std::string tournament_standings(const fs::path& event, const StandingsForm& form) {
  using namespace tournament;
  if (form.json || form.csv) {
    const Record record(find_tournament(event));
    const Standings standings = standings_of(record.tournament(), form.anchor);
    return form.json ? json_line(standings_json(record, standings, form.anchor))
                     : standings_csv(record.tournament(), standings);
  }
  const std::vector<Stage> stages = read_stages(event);
  std::vector<std::string> texts;
  for (const Folder& folder : tournaments_in(event)) {
    const std::string heading =
        stages.empty() ? ""
                       : fmt::format("Stage {} of {}: {}\n", texts.size() + 1, stages.size(),
                                     printable(stages[texts.size()].name));
    texts.push_back(heading + standings_text(Record(folder), form.anchor));
  }
  return join(texts, "\n");
}

std::string ladder_standings(const ladder::Ladder& ladder, const StandingsForm& form) {
  const ladder::LadderStandings standings = standings_of(ladder);
  if (form.csv) {
    return standings_csv(ladder, standings);
  }
  return form.json ? json_line(standings_json(ladder, standings)) : ladder_text(ladder, standings);
}

std::string comparison_standings(const EventFolder& folder, const StandingsForm& form) {
  const ComparisonRecord record(folder);
  if (form.csv) {
    return standings_csv(record.tournament, standings_of(record.tournament));
  }
  return form.json ? json_line(comparison_standings_json(record))
                   : comparison_text(record.comparison, record.settings, folder.path());
}

std::string standings_by_map(const EventFolder& folder, const StandingsForm& form) {
  using namespace tournament;
  if (!folder.is_tournament() && folder.kind() != EventKind::comparison) {
    folder.refuse("a tournament or a comparison, for --by-map");
  }
  const Tournament whole = folder.is_tournament()
                               ? Record(find_tournament(folder.path())).tournament()
                               : ComparisonRecord(folder).tournament;
  const MatchSettings& settings = whole.plan.match;
  if (settings.maps.empty() || form.csv || form.anchor) {
    throw InputError(settings.maps.empty() ? "this event has no maps. Leave out --by-map"
                                           : "--by-map takes neither --csv nor --anchor");
  }
  OrderedJson maps;
  std::vector<std::string> texts;
  for (int map = 0; map < std::ssize(settings.maps); ++map) {
    const Tournament part = part_on_map(whole, map);
    const std::string name = settings.map_of("", map).name;
    maps[name] = {{"matches", part.results.size()},
                  {"standings", standings_json(part, standings_of(part))["standings"]}};
    texts.push_back(fmt::format("Map {}: {} matches\n\n{}", printable(name), part.results.size(),
                                ranking_text(part)));
  }
  return form.json ? json_line({{"by_map", maps}}) : join(texts, "\n");
}

std::string check_text(const tune::Check& check, const tune::TuningSettings& settings) {
  if (check.advantage.count() == 0) {
    return "Not checked on fresh seeds.\n";
  }
  const std::string decision = check.decision();
  Table table("ll");
  table.add({"mean scores", fmt::format("{} against {}", fixed(check.scores[0].value(), 2),
                                        fixed(check.scores[1].value(), 2))});
  table.add({"better by", with_error(check.advantage.value(), check.advantage.error(), 2) +
                              (settings.by_result ? " (wins less losses, a game)" : "")});
  if (check.forfeits != std::array{0, 0}) {
    table.add({"forfeits", fmt::format("{} against {}", check.forfeits[0], check.forfeits[1])});
  }
  return fmt::format(
      "On {} fresh seeds, the tuned values are {} than the start:\n{}", check.advantage.count(),
      decision == "undecided" ? "not clearly better or worse" : decision, table.text("  "));
}

}  // namespace

std::string event_standings(const EventFolder& folder, const StandingsForm& form) {
  if (form.by_map) {
    return standings_by_map(folder, form);
  }
  if (folder.is_tournament()) {
    return tournament_standings(folder.path(), form);
  }
  if (form.anchor) {
    throw InputError(
        fmt::format("only a tournament can choose its anchor, and this is {}; leave out --anchor",
                    info_of(folder.kind()).noun));
  }
  if (folder.is_ladder()) {
    return ladder_standings(ladder::Ladder(folder.path()), form);
  }
  if (folder.kind() == EventKind::comparison) {
    return comparison_standings(folder, form);
  }
  if (form.csv) {
    folder.refuse("an event that ranks agents, for --csv");
  }
  if (folder.kind() == EventKind::selfplay) {
    return selfplay_report(selfplay::count_shards(folder), folder.path(), form.json);
  }
  const tune::TuningSettings settings = tune::read_tuning(folder);
  return tuning_report(recount_tuning(settings, folder), settings, folder.path(), form.json);
}

std::string selfplay_report(const selfplay::Summary& summary, const fs::path& folder, bool json) {
  if (json) {
    return json_line({{"out", folder.string()},
                      {"games", summary.games},
                      {"shards", summary.shards},
                      {"new_moves", summary.moves},
                      {"new_forfeits", summary.forfeits}});
  }
  return fmt::format(
      "{} has {} games in {} shards.{}\n", printable(folder.string()), summary.games,
      summary.shards,
      summary.moves > 0 ? fmt::format(" This run added {} moves.", summary.moves) : "");
}

std::string tuning_report(const tune::Tuning& tuning, const tune::TuningSettings& settings,
                          const fs::path& folder, bool json) {
  if (json) {
    return json_line(tuning_json(tuning, settings, folder));
  }
  Table table("lrrl");
  table.add({"parameter", "start", "tuned", "range"});
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    const tune::Parameter& each = settings.parameters[i];
    table.add({each.name, number_text(each.start), number_text(tuning.history.back()[i]),
               fmt::format("{} to {}", number_text(each.min), number_text(each.max))});
  }
  const Agent& agent = settings.agents.front();
  const Command words = tuned_words(tuning, settings);
  const std::string usage = agent.kind == Agent::Kind::reference
                                ? fmt::format("The tuned agent: {}:{}",
                                              agent.source.filename().string(), join(words, ","))
                                : "The tuned arguments: " + shell_line(words);
  return fmt::format("{}{} games\n\n{}\n{}\n{}\n", settings.is_solo() ? "CMA-ES, " : "SPSA, ",
                     (tuning.history.size() - 1) * settings.games_a_round(), table.text("  "),
                     check_text(tuning.check, settings), printable(usage));
}

}  // namespace agon::judge
