#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/standings_text.hpp"
#include "judge/view/terminal/tuning_text.hpp"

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
  const tune::Tuning tuning = recount_tuning(settings, folder);
  return form.json ? json_line(tuning_json(tuning, settings, folder.path()))
                   : tuning_text(tuning, settings);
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

}  // namespace agon::judge
