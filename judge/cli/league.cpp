#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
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

constexpr const char* kLeagueHelp = "The league's folder";

struct LeagueInitArguments : Arguments {
  LadderFlags ladder{
      *this, "An agent that always plays. The first has Elo 0 (default: the first version has)"};
};

struct LeagueAddArguments : Arguments {
  std::string& folder = positional("DIR", kLeagueHelp);
  std::vector<std::string>& agents = positionals("AGENT", kAgentHelp);
  OptionalText& revision = text("--revision", "REV", "The same as @REV after each agent");
  bool& json = json_flag();
  TrustFlags trust{*this};
};

struct RetireArguments : Arguments {
  std::string& folder = positional("DIR", kLeagueHelp);
  std::vector<std::string>& names = positionals("NAME", "As the standings show it");
  bool& json = json_flag();
};

struct LeagueRunArguments : Arguments {
  std::string& folder = positional("DIR", kLeagueHelp);
  std::optional<int>& games = integer("--games", 1, INT32_MAX, "Stop after so many more games");
  bool& json = json_flag();
  ExecutorFlags executor{*this};
  GameChangeFlags game{*this};
  TrustFlags trust{*this};
};

ladder::Ladder open_league(const fs::path& folder) {
  ladder::Ladder league(folder);
  if (league.has_teams()) {
    league.event().refuse("a league. A contest is not a league");
  }
  return league;
}

int init_league(const LeagueInitArguments& arguments) {
  const LadderFlags& flags = arguments.ladder;
  const MatchSettings settings = flags.settings();
  ladder::Ladder::create(flags.folder, settings, flags.seats,
                         identify_agents(settings.game->agent_home(), flags.references,
                                         settings.hosting, flags.folder),
                         /*has_teams=*/false);
  print_outcome(flags.match.json, {{"folder", flags.folder}},
                "Made the league. Add versions to it:\n  agon league add {} AGENT...\n",
                printable(shell_quote(flags.folder)));
  return 0;
}

int add_versions(const LeagueAddArguments& arguments) {
  const std::vector<std::string> names =
      add_to_league(open_league(arguments.folder), arguments.agents, arguments.revision);
  print_outcome(arguments.json, {{"added", names}}, "Added {}.\n", printable(join(names)));
  return 0;
}

int retire_versions(const RetireArguments& arguments) {
  Database database = open_league(arguments.folder).open();
  database.transaction([&] {
    for (const std::string& name : arguments.names) {
      const ladder::Version version = ladder::find_version(database, name);
      if (version.is_reference) {
        throw InputError(fmt::format("{} is a reference agent, which always plays", name));
      }
      set_state(database, version.id, ladder::Version::State::retired);
    }
  });
  print_outcome(arguments.json, {{"retired", arguments.names}},
                "Retired {}. The games stay in the ratings.\n", printable(join(arguments.names)));
  return 0;
}

int run_league(const LeagueRunArguments& arguments) {
  return resume_league(
      open_league(arguments.folder).event(),
      {arguments.executor.execution(), arguments.game.change(), arguments.games, arguments.json});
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

const Subcommand kLeagueCommand(
    "league", "Rate the versions of your agent against each other, on a ladder of your own",
    {"agon league init mine --game elimination --reference greedy", "agon league add mine mybot",
     "agon league run mine --games 200"},
    {Subcommand("init", "Make a league", init_league,
                {"agon league init mine --game elimination --reference greedy"}),
     Subcommand("add", "Take a snapshot of each agent, as a new version", add_versions,
                {"agon league add mine wide=mybot:width=24", "agon league add mine mybot@HEAD~3"}),
     Subcommand("retire", "Let a version play no more", retire_versions,
                {"agon league retire mine mybot-2"}),
     Subcommand("run", "Play until Ctrl-C", run_league, {"agon league run mine --games 200"})});

}  // namespace agon::judge::cli
