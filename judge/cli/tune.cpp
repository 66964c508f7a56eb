#include "judge/agent/roster.hpp"
#include "judge/agent/spec.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/progress.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/tune/cmaes.hpp"
#include "judge/tune/tuner.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <iostream>

namespace agon::cli {
namespace {

using tune::Tuning;
using tune::TuningSettings;

constexpr int kMostGames = 1'000'000;

struct TuneArguments {
  std::string game;
  std::string agent;
  std::vector<std::string> parameters;
  std::vector<std::string> fixed;
  std::optional<std::string> against;
  std::optional<std::string> by;
  std::optional<std::string> out;
  std::optional<int> games;
  std::optional<int> check;
  std::optional<int> seeds;
  std::optional<int> population;
  std::optional<int> jobs;
  std::optional<double> step;
  MatchFlags flags;
};

/// All that does not depend on the agents.
TuningSettings settings_of(const TuneArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  TuningSettings settings;
  settings.match = arguments.flags.settings(game, game->info().series_options);
  settings.fixed = parse_assignments(arguments.fixed);
  settings.jobs = jobs_for(arguments.jobs, settings.match.limits);
  settings.games = arguments.games.value_or(1000);
  settings.check_seeds = arguments.check.value_or(50);
  settings.step = arguments.step.value_or(0.15);
  settings.seeds = arguments.seeds.value_or(4);
  const std::string by = lower_case(arguments.by.value_or("score"));
  if (by != "score" && by != "result") {
    throw InputError(unknown_choice("--by", by, {"score", "result"}));
  }
  settings.by_result = by == "result";
  if (game->info().min_seats > 2) {
    throw InputError(cat("tune plays games of one or two seats, and ", game->info().name, " needs ",
                         game->info().min_seats));
  }
  if (settings.is_solo() ? arguments.against || settings.by_result
                         : arguments.population.has_value()) {
    throw InputError(
        "--population is for solo games; --against and --by result are for games of two");
  }
  return settings;
}

void choose_parameters(TuningSettings& settings, const TuneArguments& arguments) {
  const Agent& agent = *settings.match.agents.front();
  if (agent.kind == Agent::Kind::reference && !settings.fixed.empty()) {
    throw InputError(cat("--set is for your own agents. Write it as ",
                         agent.source.filename().string(), ':', printable(arguments.fixed[0])));
  }
  settings.parameters = tune::choose_parameters(
      tune::declared_parameters(agent, settings.match.limits), arguments.parameters,
      agent.parameters.empty() ? settings.fixed : agent.parameters);
  if (settings.is_solo()) {
    settings.population =
        arguments.population.value_or(tune::usual_population(settings.parameters.size()));
  }
  if (settings.games < settings.games_a_round()) {
    throw InputError(cat("--games must be at least ", settings.games_a_round(), ", one round"));
  }
}

/// The words that give the agent its tuned values, and those that were fixed.
Command tuned_words(const Tuning& tuning, const TuningSettings& settings) {
  Assignments values = settings.match.agents.front()->parameters;
  values.insert(settings.fixed.begin(), settings.fixed.end());
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    values[settings.parameters[i].name] = number_text(tuning.history.back()[i]);
  }
  return parameter_words(values);
}

std::string tuning_json(const Tuning& tuning, const TuningSettings& settings, const fs::path& out) {
  const tune::Check& check = tuning.check;
  JsonWriter checked;
  checked.text("decision", check.decision()).number("seeds", check.advantage.count());
  checked.number("advantage", check.advantage.value())
      .number("advantage_error", check.advantage.error())
      .value("mean_scores", {check.scores[0].value(), check.scores[1].value()})
      .value("forfeits", check.forfeits);
  std::size_t index = 0;
  const auto parameter_json = [&](const tune::Parameter& each) {
    JsonWriter json;
    json.text("name", each.name).number("min", each.min).number("max", each.max);
    return json.number("start", each.start)
        .number("value", tuning.history.back()[index++])
        .object();
  };
  const int rounds = static_cast<int>(tuning.history.size()) - 1;
  JsonWriter json;
  json.text("game", settings.match.game->info().name)
      .text("agent", settings.match.agents.front()->name)
      .text("method", settings.is_solo() ? "cmaes" : "spsa");
  json.number("rounds", rounds).number("games", rounds * settings.games_a_round());
  json.number("forfeits", tuning.forfeits)
      .raw("parameters", json_array(settings.parameters, parameter_json))
      .value("arguments", tuned_words(tuning, settings));
  return json.raw("check", checked.object()).text("out", out.string()).line();
}

std::string history_csv(const Tuning& tuning, const TuningSettings& settings) {
  std::string text = "games";
  for (const tune::Parameter& parameter : settings.parameters) {
    text += ',' + parameter.name;
  }
  for (std::size_t round = 0; round < tuning.history.size(); ++round) {
    text += cat('\n', round * settings.games_a_round());
    for (const double value : tuning.history[round]) {
      text += ',' + number_text(value);
    }
  }
  return text + '\n';
}

std::string check_text(const tune::Check& check, const TuningSettings& settings) {
  if (check.advantage.count() == 0) {
    return "Not checked on fresh seeds.\n";
  }
  const std::string decision = check.decision();
  Table table("ll");
  table.add({"mean scores", cat(fixed(check.scores[0].value(), 2), " against ",
                                fixed(check.scores[1].value(), 2))});
  table.add({"better by", with_error(check.advantage.value(), check.advantage.error(), 2) +
                              (settings.by_result ? " (wins less losses, a game)" : "")});
  if (check.forfeits != std::array{0, 0}) {
    table.add({"forfeits", cat(check.forfeits[0], " against ", check.forfeits[1])});
  }
  return cat("On ", check.advantage.count(), " fresh seeds, the tuned values are ",
             decision == "undecided" ? "not clearly better or worse" : decision,
             " than the start:\n", table.text("  "));
}

std::string tuning_text(const Tuning& tuning, const TuningSettings& settings) {
  Table table("lrrl");
  table.add({"parameter", "start", "tuned", "range"});
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    const tune::Parameter& each = settings.parameters[i];
    table.add({each.name, number_text(each.start), number_text(tuning.history.back()[i]),
               cat(number_text(each.min), " to ", number_text(each.max))});
  }
  const Agent& agent = *settings.match.agents.front();
  const Command words = tuned_words(tuning, settings);
  const std::string usage =
      agent.kind == Agent::Kind::reference
          ? cat("The tuned agent: ", agent.source.filename().string(), ':', join(words, ","))
          : "The tuned arguments: " + shell_line(words);
  return cat(settings.is_solo() ? "CMA-ES, " : "SPSA, ",
             (tuning.history.size() - 1) * settings.games_a_round(), " games\n\n", table.text("  "),
             '\n', check_text(tuning.check, settings), '\n', printable(usage), '\n');
}

Tuning run_with_progress(const TuningSettings& settings, tune::Journal& journal) {
  std::optional<ProgressBar> progress;
  long done = 0;
  Tuning tuning = tune::tune(settings, journal, [&](bool played, const tune::Values& best) {
    if (played && !progress) {
      progress.emplace(done, settings.total_games());
    }
    if (++done; progress) {
      progress->update(done, [&] { return tune::values_text(settings.parameters, best); });
    }
  });
  report::status("");
  if (tuning.forfeits > 0) {
    report::warning(cat("the agent forfeited ", tuning.forfeits, " games of the search",
                        tuning.first_fault.empty() ? "" : ". One: " + tuning.first_fault));
  }
  if (!tuning.mattered) {
    report::warning("the parameters never made a difference. Does the agent read them?");
  }
  return tuning;
}

int run_tune(const TuneArguments& arguments) {
  TuningSettings settings = settings_of(arguments);
  MatchSettings& match = settings.match;
  const std::string seed = arguments.flags.series_seed();
  std::vector specs{arguments.agent};
  if (arguments.against) {
    specs.push_back(*arguments.against);
  }
  fs::path out = arguments.out.value_or(kLogFolder);
  const std::vector<Agent> agents =
      ready_agents(match.game->agent_home(), specs, match.hosting, match.limits, out);
  for (const Agent& agent : agents) {
    if (!agent.is_process()) {
      throw InputError("tune starts its agents many times, so they must be programs");
    }
    match.agents.push_back(&agent);
  }
  choose_parameters(settings, arguments);
  const Assignments fixed = settings.fixed_settings();
  if (!arguments.out) {
    out /= "tune-" + Hasher().add(dump(fixed)).add(seed).hex().substr(0, 12);
  }
  tune::Journal journal(out, fixed, seed);
  report::info(cat("Tuning in ", printable(out.string()), "; the same command resumes"));

  const Tuning tuning = run_with_progress(settings, journal);
  const std::string json = tuning_json(tuning, settings, out);
  write_file(out / "result.json", json, /*overwrite=*/true);
  write_file(out / "history.csv", history_csv(tuning, settings), /*overwrite=*/true);
  std::cout << (arguments.flags.json ? json : tuning_text(tuning, settings));
  return 0;
}

}  // namespace

void add_tune(Parser& parser) {
  const auto arguments = std::make_shared<TuneArguments>();
  Parser command = parser.command("tune", "Tune an agent's numeric parameters by playing matches",
                                  [arguments] { return run_tune(*arguments); });
  command.positional("GAME", arguments->game, "`agon games` lists them")
      .positional(
          "AGENT", arguments->agent,
          "A reference agent, or a program, script or folder that takes KEY=VALUE arguments")
      .texts("-p,--parameter", "NAME[=MIN:MAX[:START]]", arguments->parameters,
             "One to tune (default: those that the agent declares)")
      .texts("--set", "KEY=VALUE", arguments->fixed, "A further argument for your own agent")
      .integer("--games", arguments->games, 1, kMostGames,
               "Matches for the search (default 1000); raise it to go on")
      .integer("--check", arguments->check, 0, kMostGames,
               "Fresh seeds for the final check (default 50)")
      .text("--against", "AGENT", arguments->against, "The opponent (default: the agent itself)")
      .text("--by", "score|result", arguments->by, "What to raise: the lead in score, or in wins")
      .real("--step", arguments->step, 0.001, 0.5,
            "The first spread of the values, as a share of each range (default 0.15)")
      .integer("--seeds", arguments->seeds, 1, 1000, "Seeds in each round (default 4)")
      .integer("--population", arguments->population, 4, 1000,
               "Solo games: sets of values in each round (default 8 or more)")
      .integer("-j,--jobs", arguments->jobs, 1, kMaxJobs,
               "Matches at once (default: one for each core)")
      .text("--out", "DIR", arguments->out, "The run's folder (default: one under agon-logs/)");
  arguments->flags.add_to(command);
  command.examples({"agon tune blackjack threshold -p stick=12:21 -o hands=200 --games 320",
                    "agon tune elimination mybot/ --against greedy -o rounds=10 --out tuned",
                    "agon tune tetris bot.py -p holes=-10.0:0 -p depth=1:4:2 -o pieces=500"});
}

}  // namespace agon::cli
