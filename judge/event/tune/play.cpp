#include "judge/event/tune/journal.hpp"
#include "judge/event/tune/play.hpp"
#include "judge/store/agent_spec.hpp"

namespace agon::judge::tune {
namespace {

constexpr int kMaxTunedGames = 1'000'000;

OrderedJson parameter_json(const Parameter& each) {
  return {{"name", each.name},
          {"min", json_number(each.min)},
          {"max", json_number(each.max)},
          {"start", json_number(each.start)},
          {"whole", each.whole}};
}

Parameter read_stored_parameter(const Json& json) {
  Parameter parameter{string_field(json, "name"), number_field(json, "min"),
                      number_field(json, "max"), number_field(json, "start"),
                      bool_field(json, "whole")};
  if (parameter.min >= parameter.max || parameter.start < parameter.min ||
      parameter.start > parameter.max) {
    throw InputError(R"("min" must be below "max", and "start" between them)");
  }
  return parameter;
}

std::string history_csv(const Tuning& tuning, const TuningSettings& settings) {
  std::string text = "games";
  for (const Parameter& parameter : settings.parameters) {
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

}  // namespace

SettingsTable tuning_table(TuningSettings& settings) {
  return {
      {"games", "--games N", &settings.games,
       "Matches for the search (default 1000); raise it to go on", 1, kMaxTunedGames,
       Storage::published, /*may_change=*/true},
      {"check", "--check N", &settings.check_seeds, "Fresh seeds for the final check (default 50)",
       0, kMaxTunedGames, Storage::published, /*may_change=*/true},
      {"step", "--step X", &settings.step,
       "The first spread of the values, as a share of each range (default 0.15)", 0.001, 0.5},
      {"seeds", "--seeds N", &settings.seeds, "Seeds in each round (default 4)", 1, 1000},
      {"population", "--population N", &settings.population,
       "Solo games: sets of values in each round (default 8 or more)", 4, 1000},
      {"by_result", "", &settings.by_result}};
}

void start_tuning(TuningSettings& settings, const EventFolder& folder) {
  settings.match.seed =
      Journal(folder.path(), settings.fixed_settings(), settings.match.seed).seed();
  folder.start_series(
      settings.match, tuning_table(settings), settings.agents,
      {{"parameters", json_list(settings.parameters, parameter_json)}, {"fixed", settings.fixed}});
}

TuningSettings read_tuning(const EventFolder& folder, const GameSearch& search) {
  TuningSettings settings;
  folder.read_settings(settings.match, search, tuning_table(settings), [&](const Json& json) {
    settings.fixed = to_assignments(field(json, "fixed"));
    settings.parameters = list_of(array_field(json, "parameters"), read_stored_parameter);
    require_range("the number of parameters", std::ssize(settings.parameters), 1, kMaxParameters);
    require_range("population", settings.population, settings.is_solo() ? 4 : 0, 1000);
  });
  settings.agents = folder.read_agents(settings.match);
  return settings;
}

Tuning play_tuning(const TuningSettings& settings, const EventFolder& folder,
                   const Execution& execution, const std::function<void(const Tuner&)>& on_match) {
  Journal journal(folder.path(), /*settings=*/{}, settings.match.seed);
  ProgramStore programs(settings.match);
  const auto tuner = make_tuner(settings, programs.add(settings.agents));
  const auto on_outcome = [&](const MatchOutcome& outcome) {
    if (!outcome.was_stored) {
      on_match(*tuner);
    }
  };
  execution.run(*tuner, programs, journal, folder.path(), settings.match.seed, on_outcome)
      .throw_if_any("The same command resumes.");
  const Tuning& tuning = tuner->tuning();
  write_file(folder.path() / "result.json", json_line(tuning_json(tuning, settings, folder.path())),
             /*overwrite=*/true);
  write_file(folder.path() / "history.csv", history_csv(tuning, settings), /*overwrite=*/true);
  return tuning;
}

Tuning recount_tuning(const TuningSettings& settings, const EventFolder& folder) {
  Journal journal(folder.path(), /*settings=*/{}, settings.match.seed, /*may_write=*/false);
  const auto tuner = make_tuner(settings, std::vector<SeatSpec>(settings.agents.size()));
  recount_matches(*tuner, journal);
  return tuner->tuning();
}

void verify_journal(const EventFolder& folder, Verification& found) {
  const TuningSettings settings = read_tuning(folder);
  const Json counted = tuning_json(recount_tuning(settings, folder), settings, "");
  found.notes.emplace_back(
      "a tuning stores no logs, so its journal's results are taken as they stand");
  if (const fs::path file = folder.path() / "result.json"; fs::exists(file)) {
    read_event_file(file, [&](const Json& stored) {
      // A tuning that is being extended has more games than its last result.
      if (field(stored, "games") > counted["games"] ||
          (stored["games"] == counted["games"] &&
           field(stored, "arguments") != counted["arguments"])) {
        found.differences.push_back(
            fmt::format("{} has other values than the journal gives", file.string()));
      }
    });
  }
}

Command tuned_words(const Tuning& tuning, const TuningSettings& settings) {
  Assignments values = settings.agents.front().parameters;
  values.insert(settings.fixed.begin(), settings.fixed.end());
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    values[settings.parameters[i].name] = number_text(tuning.history.back()[i]);
  }
  return parameter_words(values);
}

OrderedJson tuning_json(const Tuning& tuning, const TuningSettings& settings, const fs::path& out) {
  const Check& check = tuning.check;
  const OrderedJson checked{{"decision", check.decision()},
                            {"seeds", check.advantage.count()},
                            {"advantage", json_number(check.advantage.value())},
                            {"advantage_error", json_number(check.advantage.error())},
                            {"mean_scores", {check.scores[0].value(), check.scores[1].value()}},
                            {"forfeits", check.forfeits}};
  OrderedJson parameters = json_list(settings.parameters, parameter_json);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    parameters[i]["value"] = json_number(tuning.history.back()[i]);
  }
  const int rounds = static_cast<int>(tuning.history.size()) - 1;
  return {{"game", settings.match.game->info().name},
          {"agent", settings.agents.front().name},
          {"method", settings.is_solo() ? "cmaes" : "spsa"},
          {"rounds", rounds},
          {"games", rounds * settings.games_a_round()},
          {"forfeits", tuning.forfeits},
          {"parameters", parameters},
          {"arguments", tuned_words(tuning, settings)},
          {"check", checked},
          {"out", out.string()}};
}

}  // namespace agon::judge::tune
