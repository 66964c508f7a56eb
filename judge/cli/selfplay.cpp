#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/selfplay/selfplay.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct SelfPlayArguments {
  std::string game;
  std::vector<std::string> agents;
  std::string out;
  int games = 100;
  int shard_games = 100;
  std::optional<int> seats;
  PlaceFlags place;
  MatchFlags flags;
};

int play_shards(const selfplay::Folder& folder, const fs::path& path, const PlaceFlags& place,
                bool json) {
  ProgressBar progress;
  const selfplay::Summary summary = folder.play(
      [&](const MatchSettings& match, const ProgramStore& programs, ResultStore& store) {
        return place.executor(path, match.seed, programs, store, match.widest_limits());
      },
      [&](long done, long total) { progress.update(done, total, [] { return ""; }); });
  report::status("");
  if (summary.forfeits > 0) {
    report::warning(fmt::format("{} games had a forfeit. Their logs are in {}", summary.forfeits,
                                (path / "matches").string()));
  }
  std::cout << (json ? json_line({{"out", path.string()},
                                  {"games", summary.games},
                                  {"shards", summary.shards},
                                  {"new_moves", summary.moves},
                                  {"new_forfeits", summary.forfeits}})
                     : fmt::format("{} has {} games in {} shards. This run added {} moves.\n",
                                   printable(path.string()), summary.games, summary.shards,
                                   summary.moves));
  summary.unplayed.throw_if_any("Their shards are not written. To try them again: agon resume " +
                                shell_quote(path));
  return 0;
}

int run_selfplay(const SelfPlayArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  const GameInfo& info = game->info();
  const int usual =
      std::clamp(static_cast<int>(arguments.agents.size()), game->usual_seats(), info.max_seats);
  selfplay::Plan plan{arguments.flags.continuing(arguments.out).settings(game, info.series_options),
                      arguments.games, arguments.seats.value_or(usual), arguments.shard_games};
  MatchSettings& match = plan.match;
  match.seed = arguments.flags.series_seed();
  require_range("--seats", plan.seats, info.min_seats, info.max_seats);
  const fs::path out = arguments.out;
  if (out.empty()) {
    throw InputError("give --out a new folder, or that of an earlier `agon selfplay`");
  }
  std::vector<Agent> agents = ready_agents(game->agent_home(), arguments.agents, match.hosting,
                                           match.limits, out, Use::series);
  require_programs("selfplay", agents);
  require_known_parameters(agents, match.hosting, match.limits, out);
  game->prepare();
  // This also refuses a game that has no positions to record.
  static_cast<void>(
      game->start({match.options, game->derive_seed(match.seed, "selfplay"), plan.seats}));
  const selfplay::Folder folder(out);
  folder.begin(plan, agents);
  return play_shards(folder, out, arguments.place, arguments.flags.json);
}

}  // namespace

int resume_selfplay(const fs::path& path, const PlaceFlags& place, bool json,
                    std::optional<int> games) {
  const selfplay::Folder folder(path);
  if (games) {
    folder.set_games(*games);
  }
  return play_shards(folder, path, place, json);
}

void add_selfplay(Parser& parser) {
  auto [command, arguments] = parser.command(
      "selfplay", "Play many games, and write their moves as NumPy arrays to learn from",
      run_selfplay);
  command.positional("GAME", arguments->game, kGameHelp)
      .positionals("AGENT", arguments->agents, kAgentHelp)
      .text("--out", "DIR", arguments->out, "Where to write. The same command again resumes")
      .integer("--games", arguments->games, 1, selfplay::kMaxGames,
               "In all (default 100); raise it to go on")
      .integer("--shard-games", arguments->shard_games, 1, 1'000'000,
               "Games in one file (default 100)")
      .integer("--seats", arguments->seats, 1, kMaxSeats,
               "Of each game, if the game leaves a choice");
  arguments->place.add_to(command);
  arguments->flags.add_to(command);
  command.examples({"agon selfplay elimination greedy --games 1000 --out data --keep-alive"});
}

}  // namespace agon::judge::cli
