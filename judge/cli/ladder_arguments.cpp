#include "judge/cli/ladder_arguments.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/view/terminal/standings_text.hpp"

#include <iostream>

namespace agon::judge::cli {

void LadderInitArguments::add_to(Parser& command, const std::string& reference_help) {
  command.positional("DIR", folder, "A new folder")
      .text("--game", "GAME", game, kGameHelp)
      .texts("--reference", "AGENT", references, reference_help)
      .integer("--seats", seats, 1, kMaxSeats,
               "Of each match, if the game leaves a choice (default 2)");
  flags.add_to(command);
}

MatchSettings LadderInitArguments::settings() const {
  if (game.empty()) {
    throw InputError("give --game GAME; `agon games` lists them");
  }
  const GamePtr type = find_game(game);
  MatchSettings match = flags.settings(type, type->info().series_options);
  match.seed = flags.series_seed();
  return match;
}

void print_ladder(const ladder::Ladder& ladder, StandingsForm form) {
  const ladder::LadderStandings standings = standings_of(ladder);
  if (form != StandingsForm::csv) {
    std::cout << (form == StandingsForm::json ? json_line(standings_json(ladder, standings))
                                              : ladder_text(ladder, standings));
    return;
  }
  std::vector<tournament::Standing> rows(standings.order.size());
  std::ranges::transform(standings.order, rows.begin(),
                         [&](int version) { return standings.figures[version]; });
  std::cout << standings_csv({.table_size = 2}, rows, [&](const tournament::Standing& row) {
    return std::pair(row_name(ladder, standings.versions[row.agent]),
                     marks_of(ladder, standings, row.agent));
  });
}

}  // namespace agon::judge::cli
