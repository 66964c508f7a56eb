#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct SelfPlayArguments : Arguments {
  std::string& game = positional("GAME", kGameHelp);
  std::vector<std::string>& agents = positionals("AGENT", kAgentHelp);
  std::string& out =
      text<std::string>("--out", "DIR", "Where to write. The same command again resumes");
  GivenSettings& given = settings(selfplay::selfplay_table);
  ExecutorFlags executor{*this};
  MatchFlags flags{*this};
};

int play_shards(const EventFolder& folder, const Execution& execution, bool json) {
  const fs::path& path = folder.path();
  ProgressBar progress;
  const selfplay::Summary summary = selfplay::play_games(
      folder, execution, [&](long done, long total) { progress.update(done, total); });
  report::status("");
  if (summary.forfeits > 0) {
    report::warning(fmt::format("{} games had a forfeit. Their logs are in {}", summary.forfeits,
                                (path / "matches").string()));
  }
  std::cout << selfplay_report(summary, path, json);
  summary.unplayed.throw_if_any("Their shards are not written. To try them again: agon resume " +
                                shell_quote(path));
  return 0;
}

int run_selfplay(const SelfPlayArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  const GameInfo& info = game->info();
  const int usual =
      std::clamp(static_cast<int>(arguments.agents.size()), game->usual_seats(), info.max_seats);
  selfplay::SelfPlaySettings settings{.match = arguments.flags.series_settings(game, arguments.out),
                                      .seats = usual};
  arguments.given.apply(selfplay_table(settings));
  const MatchSettings& match = settings.match;
  require_range("--seats", settings.seats, info.min_seats, info.max_seats);
  if (arguments.out.empty()) {
    throw InputError("give --out a new folder, or that of an earlier `agon selfplay`");
  }
  std::vector<Agent> agents =
      ready_programs("selfplay", arguments.agents, match, arguments.out, /*is_on_slurm=*/false);
  // This also refuses a game that has no positions to record.
  static_cast<void>(game->start({.options = match.options,
                                 .seed = game->derive_seed(match.seed, "selfplay"),
                                 .seats = settings.seats,
                                 .map = match.map_of("", 0)}));
  const EventFolder folder(arguments.out, EventKind::selfplay);
  const Fd lock = folder.claim();
  folder.start_series(settings.match, selfplay_table(settings), agents);
  return play_shards(folder, arguments.executor.execution(), arguments.flags.json);
}

}  // namespace

int resume_selfplay(const EventFolder& folder, const Resumption& how) {
  if (how.change.folder || how.change.is_accepted) {
    throw InputError(
        "self-play goes on with its folder's copy of the game. Leave out --game and "
        "--accept-changed-game, or start a new one");
  }
  const Fd lock = how.execution.shard ? Fd() : folder.claim();
  if (how.games) {
    require_range("--games", *how.games, 1, selfplay::kMaxGames);
    folder.update({{"games", *how.games}});
  }
  return play_shards(folder, how.execution, how.json);
}

const Subcommand kSelfplayCommand(
    "selfplay", "Play many games, and write their moves as NumPy arrays to learn from",
    run_selfplay, {"agon selfplay elimination greedy --games 1000 --out data --keep-alive"});

}  // namespace agon::judge::cli
