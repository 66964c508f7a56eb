#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/play.hpp"
#include "judge/platform/event_loop.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/result_text.hpp"
#include "judge/view/web/human.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct MatchArguments : Arguments {
  std::string& game = positional("GAME", kGameHelp);
  std::vector<std::string>& agents = positionals("AGENT", kAgentHelp);
  OptionalText& log =
      text("--log", "FILE", "Where to write the log (default: a new file in agon-logs/)");
  bool& force = flag("--force", "Overwrite that file");
  bool& clock_humans = flag("--clock-humans", "Hold a human to the time limits too");
  MatchFlags flags{*this};
};

void require_seats(const GameInfo& game, std::size_t agents) {
  if (std::cmp_less(agents, game.min_seats) || std::cmp_greater(agents, game.max_seats)) {
    throw InputError(
        fmt::format("{} takes {}{}{}, not {}. `agon games` lists the reference agents", game.name,
                    game.min_seats,
                    game.max_seats > game.min_seats ? fmt::format(" to {}", game.max_seats) : "",
                    game.max_seats == 1 ? " agent" : " agents", agents));
  }
}

MatchHooks live_progress(const std::vector<Agent>& agents) {
  if (!report::is_live()) {
    return {};
  }
  const std::vector<std::string> names = list_of(agents, &Agent::name);
  return {.after_round = [names, shown = Instant()](int turn,
                                                    const std::vector<double>& scores) mutable {
    if (const Instant now = Clock::now(); !scores.empty() && ms_between(shown, now) >= 50) {
      shown = now;
      report::status(fmt::format("turn {}: {}", turn, score_line(names, scores)));
    }
    return true;
  }};
}

int run_match(const MatchArguments& arguments) {
  MatchSettings settings = arguments.flags.match_settings(arguments.game);
  settings.hosting.clock_humans = arguments.clock_humans;

  const GameInfo& game = settings.game->info();
  require_seats(game, arguments.agents.size());

  const fs::path results = arguments.log.value_or(kLogFolder);
  if (arguments.log && (results.empty() || fs::is_directory(results))) {
    throw InputError(fmt::format("--log takes the name of a file, such as {}",
                                 (results / "match.jsonl").string()));
  }
  if (arguments.log && !arguments.force && fs::is_regular_file(results)) {
    throw_file_error("create", results, EEXIST);  // Before a build makes the user wait.
  }
  const std::vector<Agent> agents =
      ready_agents(settings.game->agent_home(), arguments.agents, settings.hosting, settings.limits,
                   results, Use::one_match, settings.game->shared_files());
  ProgramStore programs(settings);

  LogWriter log = arguments.log ? LogWriter(results, arguments.force) : LogWriter(game.name);
  MatchHooks hooks = live_progress(agents);
  web::HumanSeats humans;
  hooks.add_human = std::bind_front(&web::HumanSeats::add, &humans);
  const ResultRecord result =
      play_until_sure(settings.spec("", settings.seed, programs.add(agents)), programs, log, hooks);
  report::status("");
  print_result(result, log.path(), arguments.flags.json, settings.game->variant(settings.options));
  std::cout.flush();
  humans.deliver_results(settings.hosting.connect_ms);
  return 0;
}

}  // namespace

const Subcommand kMatchCommand(
    "match", "Play one match", run_match,
    {"agon match elimination greedy sampled:samples=5000 --seed 1",
     "agon match elimination me=bots/alice/ greedy -o size=10 --move-ms 100",
     "agon match examples/connect-four random tactical", "agon match elimination human greedy",
     "agon match elimination tcp greedy --no-clock"});

}  // namespace agon::judge::cli
