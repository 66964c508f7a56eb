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

struct MatchArguments {
  std::string game;
  std::vector<std::string> agents;
  std::optional<std::string> log;
  bool force = false;
  bool clock_humans = false;

  MatchFlags flags;
};

MatchHooks live_progress(const std::vector<Agent>& agents) {
  if (!report::is_live()) {
    return {};
  }
  std::vector<std::string> names;
  std::ranges::transform(agents, std::back_inserter(names), &Agent::name);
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

void add_match(Parser& parser) {
  auto [command, arguments] = parser.command("match", "Play one match", run_match);
  command.positional("GAME", arguments->game, kGameHelp)
      .positionals("AGENT", arguments->agents, kAgentHelp)
      .text("--log", "FILE", arguments->log,
            "Where to write the log (default: a new file in agon-logs/)")
      .flag("--force", arguments->force, "Overwrite that file")
      .flag("--clock-humans", arguments->clock_humans, "Hold a human to the time limits too");
  arguments->flags.add_to(command);
  command.examples({"agon match elimination greedy sampled:samples=5000 --seed 1",
                    "agon match elimination me=bots/alice/ greedy -o size=10 --move-ms 100",
                    "agon match examples/connect-four random tactical",
                    "agon match elimination human greedy",
                    "agon match elimination tcp greedy --no-clock"});
}

}  // namespace agon::judge::cli
