#include "judge/event/tune/kept_tuning.hpp"
#include "judge/run/kept_settings.hpp"

namespace agon::judge::tune {
namespace {

constexpr int kTuningVersion = 1;
constexpr const char* kTuningFile = "tuning.json";

Parameter read_kept_parameter(const Json& json) {
  const double min = number_field(json, "min");
  const double max = number_field(json, "max");
  if (min >= max) {
    throw InputError(R"("min" must be below "max")");
  }
  return {string_field(json, "name"), min, max, number_within(json, "start", min, max),
          bool_field(json, "whole")};
}

TuningSettings read_tuning(const Json& json, const fs::path& folder) {
  TuningSettings settings{.match = read_settings(json, folder),
                          .fixed = to_assignments(field(json, "fixed")),
                          .by_result = bool_field(json, "by_result"),
                          .games = int_field(json, "games"),
                          .check_seeds = int_field(json, "check"),
                          .step = number_within(json, "step", 0.001, 0.5),
                          .seeds = int_field(json, "seeds"),
                          .population = int_field(json, "population")};
  std::ranges::transform(array_field(json, "parameters"), std::back_inserter(settings.parameters),
                         read_kept_parameter);
  require_range("the number of parameters", std::ssize(settings.parameters), 1, kMaxParameters);
  require_range("the number of agents", std::ssize(array_field(json, "agents")), 1, 2);
  require_range("games", settings.games, 1, kMaxTunedGames);
  require_range("check", settings.check_seeds, 0, kMaxTunedGames);
  require_range("seeds", settings.seeds, 1, 1000);
  require_range("population", settings.population, settings.is_solo() ? 4 : 0, 1000);
  settings.agents = ready_kept_agents(json["agents"], settings.match, folder);
  return settings;
}

}  // namespace

void keep_tuning(TuningSettings& settings, const fs::path& folder) {
  if (fs::exists(folder / kTuningFile)) {
    read_settings_file(folder / kTuningFile, kTuningVersion, [&](const Json& json) {
      require_same_game(json, *settings.match.game);
      settings.match.read_optional_fields(json);
    });
  }
  keep_programs(settings.match, settings.agents, folder);
  const auto parameter_json = [](const Parameter& each) {
    return OrderedJson{{"name", each.name},
                       {"min", each.min},
                       {"max", each.max},
                       {"start", each.start},
                       {"whole", each.whole}};
  };
  OrderedJson json{{"version", kTuningVersion}};
  json.update(settings_json(settings.match));
  json.update(OrderedJson{{"parameters", json_list(settings.parameters, parameter_json)},
                          {"fixed", settings.fixed},
                          {"by_result", settings.by_result},
                          {"games", settings.games},
                          {"check", settings.check_seeds},
                          {"step", settings.step},
                          {"seeds", settings.seeds},
                          {"population", settings.population},
                          {"agents", json_list(settings.agents, agent_json)}});
  write_settings_file(folder / kTuningFile, json, /*overwrite=*/true);
}

TuningSettings kept_tuning(const fs::path& folder) {
  if (!fs::exists(folder / kTuningFile)) {
    throw InputError(fmt::format(
        "{} has no {}, because an older Agon began it or it was ended at its start. Give the same "
        "`agon tune` command again; from then on, `agon resume` works too",
        folder.string(), kTuningFile));
  }
  TuningSettings settings;
  read_settings_file(folder / kTuningFile, kTuningVersion,
                     [&](const Json& json) { settings = read_tuning(json, folder); });
  return settings;
}

void change_tuned_game(const fs::path& folder, const std::optional<std::string>& game) {
  change_stored_game(folder / kTuningFile, kTuningVersion, game);
}

}  // namespace agon::judge::tune
