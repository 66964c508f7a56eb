#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/ladder/league.hpp"
#include "judge/event/ladder/play.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/identify.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/progress.hpp"

#include <iostream>
#include <thread>

namespace agon::judge::cli {
namespace {

struct LeagueArguments {
  std::string folder;
  std::vector<std::string> words;
  std::optional<std::string> revision;
  std::optional<int> games;
  ExecutorFlags executor;
  GameChange change;
  bool json = false;

  [[nodiscard]] ladder::Ladder open() const {
    ladder::Ladder league(folder);
    if (league.has_teams()) {
      league.event().refuse("a league. A contest is not a league");
    }
    return league;
  }
};

int init_league(const LadderInitArguments& arguments) {
  const MatchSettings settings = arguments.settings();
  ladder::Ladder::create(arguments.folder, settings, arguments.seats,
                         identify_agents(settings.game->agent_home(), arguments.references,
                                         settings.hosting, arguments.folder),
                         /*has_teams=*/false);
  std::cout << (arguments.flags.json
                    ? json_line({{"folder", arguments.folder}})
                    : fmt::format(
                          "Made the league. Add versions to it:\n  agon league add {} AGENT...\n",
                          printable(shell_quote(arguments.folder))));
  return 0;
}

int add_versions(const LeagueArguments& arguments) {
  const std::vector<std::string> names =
      add_to_league(arguments.open(), arguments.words, arguments.revision);
  std::cout << (arguments.json ? json_line({{"added", names}})
                               : fmt::format("Added {}.\n", printable(join(names))));
  return 0;
}

int retire_versions(const LeagueArguments& arguments) {
  Database database = arguments.open().open();
  database.transaction([&] {
    for (const std::string& name : arguments.words) {
      const ladder::Version version = ladder::find_version(database, name);
      if (version.is_reference) {
        throw InputError(fmt::format("{} is a reference agent, which always plays", name));
      }
      set_state(database, version.id, ladder::Version::State::retired);
    }
  });
  std::cout << (arguments.json ? json_line({{"retired", arguments.words}})
                               : fmt::format("Retired {}. The games stay in the ratings.\n",
                                             printable(join(arguments.words))));
  return 0;
}

int run_league(const LeagueArguments& arguments) {
  return resume_league(arguments.open().event(), {arguments.executor.execution(), arguments.change,
                                                  arguments.games, arguments.json});
}

}  // namespace

int resume_league(const EventFolder& folder, const Resumption& how) {
  ladder::Ladder::change_game(folder.path(), how.change);
  const ladder::Ladder league(folder.path());
  const Fd lock = folder.claim();
  const ladder::LiveStandings standings(league, /*records_history=*/true);
  if (standings.now()->contenders().size() < 2) {
    throw InputError(
        fmt::format("a league needs two versions that play. Add one: agon league add {} AGENT",
                    shell_quote(folder.path())));
  }
  ProgressBar progress;
  Instant shown;
  const auto leaders = [&] {
    const auto now = standings.now();
    return "leading: " + printable(now->versions[now->order.at(0)].name);
  };
  const auto on_progress = [&](long done) {
    if (how.games) {
      progress.update(std::min<long>(done, *how.games), *how.games, leaders);
    } else if (ms_between(shown, Clock::now()) > (report::is_live() ? 200 : 10'000)) {
      shown = Clock::now();
      (report::is_live() ? report::status : report::info)(
          fmt::format("{} matches; {}. Ctrl-C stops", done, leaders()));
    }
  };
  ladder::LadderPlayer player(
      league, standings,
      derive_number(league.settings().seed, fmt::to_string(standings.now()->matches)));
  const ladder::LadderRun run{.execution = how.execution,
                              .games = how.games,
                              .enough_sets = how.games ? INT_MAX : ladder::kEnoughSets,
                              .on_progress = on_progress};
  for (bool was_resting = false;; std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
    const Unplayed unplayed = player.play(run);
    report::status("");
    unplayed.throw_if_any(
        fmt::format("The other matches count, and `agon standings` shows them.{}",
                    league.settings().game->is_built_in()
                        ? ""
                        : " After you mend the game, add --accept-changed-game."));
    if (how.games) {
      break;
    }
    if (!std::exchange(was_resting, player.is_resting()) && was_resting) {
      report::info(
          fmt::format("Every version has {} sets, so the league rests until you add one. Ctrl-C "
                      "stops; --games N plays more",
                      ladder::kEnoughSets));
    }
  }
  std::cout << event_standings(folder, {.json = how.json});
  return 0;
}

void add_league(Parser& parser) {
  Parser league = parser.command(
      "league", "Rate the versions of your agent against each other, on a ladder of your own");
  league.examples({"agon league init mine --game elimination --reference greedy",
                   "agon league add mine mybot", "agon league run mine --games 200"});
  auto [init, settings] = league.command("init", "Make a league", init_league);
  settings->add_to(
      init, "An agent that always plays. The first has Elo 0 (default: the first version has)");
  init.examples({"agon league init mine --game elimination --reference greedy"});

  constexpr const char* kLeagueHelp = "The league's folder";
  auto [add, added] =
      league.command("add", "Take a snapshot of each agent, as a new version", add_versions);
  add.positional("DIR", added->folder, kLeagueHelp)
      .positionals("AGENT", added->words, kAgentHelp)
      .text("--revision", "REV", added->revision, "The same as @REV after each agent")
      .json(added->json)
      .examples({"agon league add mine wide=mybot:width=24", "agon league add mine mybot@HEAD~3"});
  add_trust_flags(add);

  auto [retire, retired] = league.command("retire", "Let a version play no more", retire_versions);
  retire.positional("DIR", retired->folder, kLeagueHelp)
      .positionals("NAME", retired->words, "As the standings show it")
      .json(retired->json)
      .examples({"agon league retire mine mybot-2"});

  auto [run, played] = league.command("run", "Play until Ctrl-C", run_league);
  run.positional("DIR", played->folder, kLeagueHelp)
      .integer("--games", played->games, 1, INT32_MAX, "Stop after so many more games")
      .json(played->json)
      .examples({"agon league run mine --games 200"});
  played->executor.add_to(run);
  add_game_change_flags(run, played->change);
  add_trust_flags(run);
}

}  // namespace agon::judge::cli
