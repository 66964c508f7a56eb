#include "judge/cli/commands.hpp"
#include "judge/cli/tournament_arguments.hpp"
#include "judge/event/compare/comparison_folder.hpp"
#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/tune/journal.hpp"

namespace agon::judge::cli {
namespace {

struct ResumeArguments {
  std::string folder;
  std::optional<int> games;
  MendFlags mend;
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
  const MendFlags& mend = arguments.mend;
  if ((mend.game || mend.game_may_change) && is_selfplay) {
    throw InputError(
        "self-play goes on with the game that its folder keeps. Leave out --game and "
        "--accept-changed-game, or start a new one");
  }
  if (is_selfplay) {
    return resume_selfplay(arguments.folder, arguments.place, arguments.json, arguments.games);
  }
  if (is_comparison) {
    require_range("--games", arguments.games.value_or(1), 1, kMaxComparedGames);
    return resume_comparison(arguments.folder, arguments.place, arguments.json, arguments.games,
                             mend);
  }
  if (is_tuning) {
    return resume_tuning(arguments.folder, arguments.place, arguments.json, mend);
  }
  tournament::resume_stages(arguments.folder, mend.game, mend.game_may_change,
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
      .json(arguments->json)
      .examples({"agon resume results", "agon resume results --on slurm"});
  arguments->mend.add_to(command);
  add_trust_flags(command);
  arguments->place.add_to(command);
}

}  // namespace agon::judge::cli
