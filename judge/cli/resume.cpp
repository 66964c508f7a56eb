#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/compare/comparison_folder.hpp"
#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/tune/journal.hpp"

namespace agon::judge::cli {
namespace {

struct ResumeArguments {
  std::string folder;
  std::optional<std::string> game;
  std::optional<int> games;
  bool game_may_change = false;
  bool json = false;
  PlaceFlags place;
};

int run_resume(const ResumeArguments& arguments) {
  const bool is_selfplay = selfplay::Folder::holds_one(arguments.folder);
  const bool is_comparison = ComparisonFolder::holds_one(arguments.folder);
  const bool is_tuning = tune::Journal::is_in(arguments.folder);
  if (arguments.games && !is_selfplay && !is_comparison) {
    throw InputError(
        "--games extends a comparison. To extend a tournament or a tuning, give its own command "
        "again with a larger --games");
  }
  if ((arguments.game || arguments.game_may_change) &&
      (is_selfplay || is_comparison || is_tuning)) {
    throw InputError(
        "self-play, a comparison or a tuning goes on with the game that its folder keeps. Leave "
        "out --game "
        "and --accept-changed-game, or start a new one");
  }
  if (is_selfplay) {
    return resume_selfplay(arguments.folder, arguments.place, arguments.json, arguments.games);
  }
  if (is_comparison) {
    require_range("--games", arguments.games.value_or(1), 1, kMaxComparedGames);
    return resume_comparison(arguments.folder, arguments.place, arguments.json, arguments.games);
  }
  if (is_tuning) {
    return resume_tuning(arguments.folder, arguments.place, arguments.json);
  }
  tournament::resume_stages(arguments.folder, arguments.game, arguments.game_may_change,
                            [&](tournament::Entry& entry) {
                              play_with_progress(entry.record, arguments.place);
                              return true;
                            });
  print_standings(arguments.folder, arguments.json);
  return 0;
}

}  // namespace

void add_resume(Parser& parser) {
  auto [command, arguments] = parser.command(
      "resume", "Go on with a tournament, comparison or tuning, from its folder alone", run_resume);
  command.positional("DIR", arguments->folder, "Its --out folder")
      .integer("--games", arguments->games, 1, selfplay::kMaxGames,
               "For a comparison or self-play: go on to so many games")
      .flag("--accept-changed-game", arguments->game_may_change,
            "Go on with the external game's files as they are now")
      .json(arguments->json)
      .examples({"agon resume results", "agon resume results --on slurm"});
  add_game_flag(command, arguments->game);
  arguments->place.add_to(command);
}

}  // namespace agon::judge::cli
