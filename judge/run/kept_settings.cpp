#include "judge/game/catalog.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/store/kept.hpp"
#include "judge/store/prepare.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {

void keep_programs(const MatchSettings& settings, std::vector<Agent>& agents,
                   const fs::path& folder) {
  settings.game->keep_in(folder);
  keep_languages(settings.hosting, folder);
  for (Agent& agent : agents) {
    keep_agent(agent, folder);
  }
}

OrderedJson settings_json(const MatchSettings& settings) {
  const Hosting& hosting = settings.hosting;
  const auto absolute = [](const fs::path& path) { return fs::absolute(path).lexically_normal(); };
  OrderedJson json{{"game", settings.game->info().name},
                   {"seed", settings.seed},
                   {"options", settings.options},
                   {"limits", settings.limits},
                   {"sandbox", hosting.sandbox},
                   {"clock", hosting.clock},
                   {"mounts", json_list(hosting.mounts, absolute)},
                   {"build_ms", hosting.build_ms},
                   {"languages", hosting.languages},
                   {"packages", hosting.packages},
                   {"encoding", hosting.encoding}};
  json.update(OrderedJson(settings.game->recall_fields()));
  json.update(settings.optional_fields());
  return json;
}

MatchSettings read_settings(const Json& json, const fs::path& folder) {
  const std::vector<std::string> mounts = strings_field(json, "mounts");
  const Hosting hosting{.sandbox = bool_field(json, "sandbox"),
                        .clock = bool_field(json, "clock"),
                        .mounts = {mounts.begin(), mounts.end()},
                        .build_ms = int_field(json, "build_ms"),
                        .languages = string_field(json, "languages"),
                        .packages = string_field(json, "packages"),
                        .encoding = string_field(json, "encoding")};
  MatchSettings settings{
      recall_game(string_field(json, "game"), json, {.to_play = true, .event = folder}),
      string_field(json, "seed"), field(json, "options"), read_limits(field(json, "limits")),
      with_kept_languages(hosting, folder)};
  settings.read_optional_fields(json);
  return settings;
}

OrderedJson agent_json(const Agent& agent) {
  if (agent.failure.empty()) {
    return parse_json(agent.kept);
  }
  return {{"name", agent.name}, {"hash", agent.hash}, {"failure", agent.failure}};
}

std::vector<Agent> ready_kept_agents(const Json& records, const MatchSettings& settings,
                                     const fs::path& folder) {
  settings.game->prepare();
  std::vector<Agent> agents;
  for (const Json& record : records) {
    agents.push_back(has_field(record, "failure")
                         ? Agent{.name = string_field(record, "name"),
                                 .hash = string_field(record, "hash"),
                                 .failure = string_field(record, "failure")}
                         : kept_agent(record, folder, settings.hosting));
  }
  prepare_agents(agents, settings.hosting, settings.limits, folder, Use::event);
  for (std::size_t index = 0; const Json& record : records) {
    if (const Agent& agent = agents[index++];
        !agent.failure.empty() && !has_field(record, "failure")) {
      throw HostError(fmt::format("{} was built when it entered the event, but here {}", agent.name,
                                  agent.failure));
    }
  }
  return agents;
}

void write_settings_file(const fs::path& path, const OrderedJson& json, bool overwrite) {
  write_file(path, json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n',
             overwrite, 0600);
}

void read_settings_file(const fs::path& path, int version,
                        const std::function<void(const Json&)>& read) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;
  const std::string text = read_text_file(path, kMaxBytes);
  try {
    const Json json = parse_json(text);
    require_version(json, version);
    read(json);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

double number_within(const Json& json, const char* key, double min, double max) {
  const double value = number_field(json, key);
  if (value < min || value > max) {
    throw InputError(fmt::format("{} must be from {} to {}, not {}", key, min, max, value));
  }
  return value;
}

void require_version(const Json& json, int version) {
  if (const int found = int_field(json, "version"); found != version) {
    throw InputError(
        fmt::format("its version is {}, and this Agon reads {}. Upgrade Agon", found, version));
  }
}

}  // namespace agon::judge
