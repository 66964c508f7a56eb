#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/tune/cmaes.hpp"
#include "judge/event/tune/journal.hpp"
#include "judge/event/tune/kept_tuning.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/run.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using tune::Tuning;
using tune::TuningSettings;

struct TuneArguments {
  std::string game;
  std::string agent;
  std::vector<std::string> parameters;
  std::vector<std::string> fixed;
  std::optional<std::string> against;
  std::optional<std::string> by;
  std::optional<std::string> out;
  TuningSettings settings;
  std::optional<int> population;
  PlaceFlags place;
  MatchFlags flags;
};

/// All that does not depend on the agents.
TuningSettings settings_of(const TuneArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  TuningSettings settings = arguments.settings;
  settings.match = arguments.flags.continuing(arguments.out.value_or(""))
                       .settings(game, game->info().series_options);
  settings.fixed = parse_assignments(arguments.fixed);

  settings.by_result = !is_by_score(arguments.by.value_or("score"));
  if (game->info().min_seats > 2) {
    throw InputError(fmt::format("tune plays games of one or two seats, and {} needs {}",
                                 game->info().name, game->info().min_seats));
  }
  if (settings.is_solo() ? arguments.against || settings.by_result
                         : arguments.population.has_value()) {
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
      agent.parameters.empty() ? settings.fixed : agent.parameters);
  if (settings.is_solo()) {
    settings.population =
        arguments.population.value_or(tune::usual_population(settings.parameters.size()));
  }
  if (settings.games < settings.games_a_round()) {
    throw InputError(
        fmt::format("--games must be at least {}, one round", settings.games_a_round()));
  }
}

/// The words that give the agent its tuned values, and those that were fixed.
Command tuned_words(const Tuning& tuning, const TuningSettings& settings) {
  Assignments values = settings.agents.front().parameters;
  values.insert(settings.fixed.begin(), settings.fixed.end());
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    values[settings.parameters[i].name] = number_text(tuning.history.back()[i]);
  }
  return parameter_words(values);
}

std::string tuning_json(const Tuning& tuning, const TuningSettings& settings, const fs::path& out) {
  const tune::Check& check = tuning.check;
  const OrderedJson checked{{"decision", check.decision()},
                            {"seeds", check.advantage.count()},
                            {"advantage", json_number(check.advantage.value())},
                            {"advantage_error", json_number(check.advantage.error())},
                            {"mean_scores", {check.scores[0].value(), check.scores[1].value()}},
                            {"forfeits", check.forfeits}};
  std::size_t index = 0;
  const auto parameter_json = [&](const tune::Parameter& each) {
    return OrderedJson{{"name", each.name},
                       {"min", json_number(each.min)},
                       {"max", json_number(each.max)},
                       {"start", json_number(each.start)},
                       {"value", json_number(tuning.history.back()[index++])}};
  };
  const int rounds = static_cast<int>(tuning.history.size()) - 1;
  return json_line({{"game", settings.match.game->info().name},
                    {"agent", settings.agents.front().name},
                    {"method", settings.is_solo() ? "cmaes" : "spsa"},
                    {"rounds", rounds},
                    {"games", rounds * settings.games_a_round()},
                    {"forfeits", tuning.forfeits},
                    {"parameters", json_list(settings.parameters, parameter_json)},
                    {"arguments", tuned_words(tuning, settings)},
                    {"check", checked},
                    {"out", out.string()}});
}

std::string history_csv(const Tuning& tuning, const TuningSettings& settings) {
  std::string text = "games";
  for (const tune::Parameter& parameter : settings.parameters) {
    text += ',' + parameter.name;
  }
  for (std::size_t round = 0; round < tuning.history.size(); ++round) {
    text += fmt::format("\n{}", round * settings.games_a_round());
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
  table.add({"mean scores", fmt::format("{} against {}", fixed(check.scores[0].value(), 2),
                                        fixed(check.scores[1].value(), 2))});
  table.add({"better by", with_error(check.advantage.value(), check.advantage.error(), 2) +
                              (settings.by_result ? " (wins less losses, a game)" : "")});
  if (check.forfeits != std::array{0, 0}) {
    table.add({"forfeits", fmt::format("{} against {}", check.forfeits[0], check.forfeits[1])});
  }
  return fmt::format(
      "On {} fresh seeds, the tuned values are {} than the start:\n{}", check.advantage.count(),
      decision == "undecided" ? "not clearly better or worse" : decision, table.text("  "));
}

std::string tuning_text(const Tuning& tuning, const TuningSettings& settings) {
  Table table("lrrl");
  table.add({"parameter", "start", "tuned", "range"});
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    const tune::Parameter& each = settings.parameters[i];
    table.add({each.name, number_text(each.start), number_text(tuning.history.back()[i]),
               fmt::format("{} to {}", number_text(each.min), number_text(each.max))});
  }
  const Agent& agent = settings.agents.front();
  const Command words = tuned_words(tuning, settings);
  const std::string usage = agent.kind == Agent::Kind::reference
                                ? fmt::format("The tuned agent: {}:{}",
                                              agent.source.filename().string(), join(words, ","))
                                : "The tuned arguments: " + shell_line(words);
  return fmt::format("{}{} games\n\n{}\n{}\n{}\n", settings.is_solo() ? "CMA-ES, " : "SPSA, ",
                     (tuning.history.size() - 1) * settings.games_a_round(), table.text("  "),
                     check_text(tuning.check, settings), printable(usage));
}

Tuning run_with_progress(const TuningSettings& settings, tune::Journal& journal,
                         const fs::path& out, const PlaceFlags& place) {
  ProgramStore programs(settings.match);
  const auto tuner = tune::make_tuner(settings, programs.add(settings.agents));
  const Tuning& tuning = tuner->tuning();
  ProgressBar progress;
  run_matches(
      *tuner,
      *place.executor(out, settings.match.seed, programs, journal, settings.match.widest_limits()),
      journal,
      [&](const MatchOutcome& outcome) {
        if (!outcome.was_stored) {
          progress.update(tuner->games_done(), settings.total_games(), [&] {
            return tune::values_text(settings.parameters, tuning.history.back());
          });
        }
      })
      .throw_if_any("The same command resumes.");
  report::status("");
  if (tuning.forfeits > 0) {
    report::warning(fmt::format("the agent forfeited {} games of the search{}", tuning.forfeits,
                                tuning.first_fault.empty() ? "" : ". One: " + tuning.first_fault));
  }
  if (!tuning.mattered) {
    report::warning("the parameters never made a difference. Does the agent read them?");
  }
  return tuning;
}

int play_tuning(const TuningSettings& settings, tune::Journal& journal, const fs::path& out,
                const PlaceFlags& place, bool wants_json) {
  const Tuning tuning = run_with_progress(settings, journal, out, place);
  const std::string json = tuning_json(tuning, settings, out);
  write_file(out / "result.json", json, /*overwrite=*/true);
  write_file(out / "history.csv", history_csv(tuning, settings), /*overwrite=*/true);
  std::cout << (wants_json ? json : tuning_text(tuning, settings));
  return 0;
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
  settings.agents = ready_agents(match.game->agent_home(), specs, match.hosting, match.limits, out,
                                 arguments.place.slurm_options() ? Use::event : Use::series);
  require_programs("tune", settings.agents);
  require_known_parameters(settings.agents, match.hosting, match.limits, out);
  choose_parameters(settings, arguments);
  const Assignments fixed = settings.fixed_settings();
  match.game->prepare();
  if (!arguments.out) {
    // The agent's hash left out the whole folder of logs, so its copy must leave it out too.
    for (Agent& agent : settings.agents) {
      agent.recipe.left_out.push_back(real_path(out));
    }
    out /= "tune-" + Hasher().add(dump(fixed)).add(seed).hex().substr(0, 12);
  }
  tune::Journal journal(out, fixed, seed);
  match.seed = journal.seed();
  report::info(fmt::format("Tuning in {}; the same command resumes", printable(out.string())));
  tune::keep_tuning(settings, out);
  return play_tuning(settings, journal, out, arguments.place, arguments.flags.json);
}

}  // namespace

int resume_tuning(const fs::path& folder, const PlaceFlags& place, bool json,
                  const MendFlags& mend) {
  if (mend.is_given()) {
    const tune::Journal lock(folder, /*settings=*/{}, /*seed=*/"");
    tune::change_tuned_game(folder, mend.game);
  }
  const TuningSettings settings = tune::kept_tuning(folder);
  tune::Journal journal(folder, /*settings=*/{}, settings.match.seed);
  return play_tuning(settings, journal, folder, place, json);
}

void add_tune(Parser& parser) {
  auto [command, arguments] =
      parser.command("tune", "Tune an agent's numeric parameters by playing matches", run_tune);
  command.positional("GAME", arguments->game, "`agon games` lists them")
      .positional(
          "AGENT", arguments->agent,
          "A reference agent, or a program, script or folder that takes KEY=VALUE arguments")
      .texts("-p,--parameter", "NAME[=MIN:MAX[:START]]", arguments->parameters,
             "One to tune (default: those that the agent declares)")
      .texts("--set", "KEY=VALUE", arguments->fixed, "A further argument for your own agent")
      .integer("--games", arguments->settings.games, 1, tune::kMaxTunedGames,
               "Matches for the search (default 1000); raise it to go on")
      .integer("--check", arguments->settings.check_seeds, 0, tune::kMaxTunedGames,
               "Fresh seeds for the final check (default 50)")
      .text("--against", "AGENT", arguments->against, "The opponent (default: the agent itself)")
      .text("--by", "score|result", arguments->by, "What to raise: the lead in score, or in wins")
      .real("--step", arguments->settings.step, 0.001, 0.5,
            "The first spread of the values, as a share of each range (default 0.15)")
      .integer("--seeds", arguments->settings.seeds, 1, 1000, "Seeds in each round (default 4)")
      .integer("--population", arguments->population, 4, 1000,
               "Solo games: sets of values in each round (default 8 or more)")
      .text("--out", "DIR", arguments->out, "The run's folder (default: one under agon-logs/)");
  arguments->place.add_to(command);
  arguments->flags.add_to(command);
  command.examples({"agon tune blackjack threshold -p stick=12:21 -o hands=200 --games 320",
                    "agon tune elimination mybot/ --against greedy -o rounds=10 --out tuned",
                    "agon tune tetris bot.py -p holes=-10.0:0 -p depth=1:4:2 -o pieces=500"});
}

}  // namespace agon::judge::cli
