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

}  // namespace

std::string event_standings(const EventFolder& folder, const StandingsForm& form) {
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
