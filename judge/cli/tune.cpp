#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/log/writer.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/manifest.hpp"
#include "judge/view/terminal/event_standings.hpp"
#include "judge/view/terminal/progress.hpp"

namespace agon::judge::cli {
namespace {

using tune::Tuning;
using tune::TuningSettings;

struct TuneArguments : Arguments {
  std::string& game = positional("GAME", "`agon games` lists them");
  std::string& agent = positional(
      "AGENT", "A reference agent, or a program, script or folder that takes KEY=VALUE arguments");
  std::vector<std::string>& parameters =
      texts("-p,--parameter", "NAME[=MIN:MAX[:START]]",
            "One to tune (default: those that the agent declares)");
  std::vector<std::string>& fixed =
      texts("--set", "KEY=VALUE", "A further argument for your own agent");
  GivenSettings& given = settings(tune::tuning_table);
  OptionalText& against = text("--against", "AGENT", "The opponent (default: the agent itself)");
  OptionalText& by = text("--by", "score|result", "What to raise: the lead in score, or in wins");
  bool& write = flag("--write", "Put the tuned values under [parameters] in its agent.toml");
  OptionalText& out = text("--out", "DIR", "The run's folder (default: one under agon-logs/)");
  ExecutorFlags executor{*this};
  MatchFlags flags{*this};
};

/// All that does not depend on the agents.
TuningSettings settings_of(const TuneArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  TuningSettings settings{.match =
                              arguments.flags.series_settings(game, arguments.out.value_or(""))};
  arguments.given.apply(tuning_table(settings));
  settings.fixed = parse_assignments(arguments.fixed);

  settings.by_result = !is_by_score(arguments.by.value_or("score"));
  if (game->info().min_seats > 2) {
    throw InputError(fmt::format("tune plays games of one or two seats, and {} needs {}",
                                 game->info().name, game->info().min_seats));
  }
  if (settings.is_solo() ? arguments.against || settings.by_result : settings.population > 0) {
    throw InputError(
        "--population is for solo games; --against and --by result are for games of two");
  }
  return settings;
}

void choose_parameters(TuningSettings& settings, const TuneArguments& arguments) {
  const Agent& agent = settings.agents.front();
  if (agent.kind == Agent::Kind::reference && !settings.fixed.empty()) {
    throw InputError(fmt::format("--set is for your own agents. Write it as {}:{}",
                                 agent.source.filename().string(), printable(arguments.fixed[0])));
  }
  settings.parameters = tune::choose_parameters(
      tune::declared_parameters(agent, settings.match.limits), arguments.parameters,
      agent.parameters.empty() ? settings.fixed : agent.parameters, agent.recipe.parameters);
  if (settings.is_solo() && settings.population == 0) {
    settings.population = tune::usual_population(settings.parameters.size());
  }
  if (settings.games < settings.games_a_round()) {
    throw InputError(
        fmt::format("--games must be at least {}, one round", settings.games_a_round()));
  }
}

/// Returns the exit status.
int write_tuned(const Tuning& tuning, const TuningSettings& settings, const fs::path& agent) {
  if (tuning.check.advantage.count() > 0 && tuning.check.decision() == "worse") {
    report::warning("the tuned values are worse than the start, so agent.toml stays as it is");
    return kExitCheckFailed;
  }
  Assignments values = parse_assignments(tuned_words(tuning, settings));
  values.erase("file");  // It is a path on this machine.
  write_parameters(agent, values);
  report::info(fmt::format("Wrote the values to {}", (agent / "agent.toml").string()));
  return 0;
}

/// `write_to` is the agent's folder if the values are to be written there, or else empty.
int tune_with_progress(const TuningSettings& settings, const EventFolder& folder,
                       const Execution& execution, bool json, const fs::path& write_to = {}) {
  ProgressBar progress;
  const Tuning tuning = play_tuning(settings, folder, execution, [&](const tune::Tuner& tuner) {
    progress.update(tuner.games_done(), settings.total_games(), [&] {
      return tune::values_text(settings.parameters, tuner.tuning().history.back());
    });
  });
  if (tuning.forfeits > 0) {
    report::warning(fmt::format("the agent forfeited {} games of the search{}", tuning.forfeits,
                                tuning.first_fault.empty() ? "" : ". One: " + tuning.first_fault));
  }
  if (!tuning.mattered) {
    report::warning("the parameters never made a difference. Does the agent read them?");
  }
  report::status("");
  std::cout << tuning_report(tuning, settings, folder.path(), json);
  return write_to.empty() ? 0 : write_tuned(tuning, settings, write_to);
}

int run_tune(const TuneArguments& arguments) {
  TuningSettings settings = settings_of(arguments);
  const Execution execution = arguments.executor.execution();
  std::vector specs{arguments.agent};
  if (arguments.against) {
    specs.push_back(*arguments.against);
  }
  fs::path out = arguments.out.value_or(kLogFolder);
  settings.agents = ready_programs("tune", specs, settings.match, out, execution.slurm.has_value());
  choose_parameters(settings, arguments);
  const Agent& tuned = settings.agents.front();
  if (arguments.write && (tuned.kind != Agent::Kind::folder || tuned.is_from_git ||
                          !is_within(tuned.files, tuned.source))) {
    throw InputError(
        "--write puts the values in the agent.toml of the agent's folder. Put the agent in a "
        "folder of its own, and name that");
  }
  const fs::path write_to = arguments.write ? tuned.files : "";
  if (!arguments.out) {
    // The agent's hash left out the whole folder of logs, so its copy must leave it out too.
    for (Agent& agent : settings.agents) {
      agent.recipe.left_out.push_back(real_path(out));
    }
    out /=
        "tune-" +
        Hasher().add(dump(settings.fixed_settings())).add(settings.match.seed).hex().substr(0, 12);
  }
  const EventFolder folder(out, EventKind::tuning);
  const Fd lock = folder.claim();
  start_tuning(settings, folder);
  report::info(fmt::format("Tuning in {}; the same command resumes", printable(out.string())));
  return tune_with_progress(settings, folder, execution, arguments.flags.json, write_to);
}

}  // namespace

int resume_tuning(const EventFolder& folder, const Resumption& how) {
  const Fd lock = folder.claim();
  folder.change_game(how.change);
  TuningSettings settings = tune::read_tuning(folder, {.to_play = true});
  settings.agents = rebuild_agents(settings.agents, settings.match, folder.path());
  return tune_with_progress(settings, folder, how.execution, how.json);
}

const Subcommand kTuneCommand(
    "tune", "Tune an agent's numeric parameters by playing matches", run_tune,
    {"agon tune blackjack threshold -p stick=12:21 -o hands=200 --games 320",
     "agon tune elimination mybot/ --against greedy -o rounds=10 --write",
     "agon tune tetris bot.py -p holes=-10.0:0 -p depth=1:4:2 -o pieces=500"});

}  // namespace agon::judge::cli
