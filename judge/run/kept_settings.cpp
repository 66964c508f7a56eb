#include "judge/game/catalog.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/store/kept.hpp"
#include "judge/store/prepare.hpp"
#include "judge/store/trust.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {

Fd claim_folder(const fs::path& folder, const std::string& mark) {
  if (!fs::exists(folder)) {
    create_folders(folder);
    fs::permissions(folder, fs::perms::owner_all);
  }
  if (!fs::is_directory(folder)) {
    throw InputError(fmt::format("{} is a file. Give a new or empty folder", folder.string()));
  }
  const auto is_ours = [&](const std::string& name) {
    return name == "lock" || name == "lost+found" || name.starts_with(mark) ||
           ((name == "agents" || name == "game" || name.starts_with("languages.toml")) &&
            fs::exists(folder / "lock"));
  };
  for (const fs::path& entry :
       fs::exists(folder / mark) ? std::vector<fs::path>() : list_folder(folder)) {
    if (const std::string name = entry.filename(); !is_ours(name)) {
      throw InputError(
          fmt::format("{} is not empty: it holds {} and no {}. Give a new or empty folder",
                      folder.string(), name, mark));
    }
  }
  Fd lock = lock_file(folder / "lock", /*wait=*/false);
  if (!lock) {
    throw InputError(
        fmt::format("another run is using {}. Wait for it, or stop it", folder.string()));
  }
  return lock;
}

MatchSettings with_present_game(MatchSettings stored, const std::optional<std::string>& folder) {
  const GamePtr old = stored.game;
  const Json fields = old->recall_fields();
  if (!fields.contains("external")) {
    throw InputError(fmt::format("{} is built in, so leave out --game and --accept-changed-game",
                                 old->info().name));
  }
  const fs::path path = real_path(folder.value_or(string_field(fields["external"], "folder")));
  if (!folder && !is_trusted_game_folder(path)) {
    throw InputError(
        fmt::format("only this event's folder names the game {0}, whose referee would run with "
                    "your rights. If you trust it, add --game {0}",
                    printable(shell_quote(path))));
  }
  stored.game = find_game(path.string());
  stored.options = stored.game->resolve_options(to_assignments(stored.options));
  const auto kind_of = [](const GameInfo& game) {
    return std::tuple(game.higher_is_better, game.secret_seed, game.min_seats, game.max_seats);
  };
  if (stored.game->info().name != old->info().name && stored.game->hash() != old->hash()) {
    throw InputError(fmt::format("{} holds the game {}, and this event is of {}",
                                 printable(path.string()), stored.game->info().name,
                                 old->info().name));
  }
  if (kind_of(stored.game->info()) != kind_of(old->info())) {
    throw InputError(
        "the game's seats, secrets or higher_is_better have changed, so its results would not fit "
        "the earlier ones. Start a new event");
  }
  return stored;
}

void change_stored_game(const fs::path& file, int version,
                        const std::optional<std::string>& folder) {
  OrderedJson changed;
  MatchSettings stored;
  read_settings_file(file, version, [&](const Json& json) {
    stored = read_settings(json, file.parent_path());
    changed = json;
  });
  const MatchSettings present = with_present_game(stored, folder);
  present.game->try_setup({present.options, present.game->derive_seed(present.seed, "trial"),
                           changed.value("seats", present.game->usual_seats())});
  present.game->keep_in(file.parent_path());
  if (present.game->hash() != stored.game->hash()) {
    changed["earlier_games"].push_back(stored.game->hash());
  }
  changed["options"] = present.options;
  changed.update(OrderedJson(present.game->recall_fields()));
  write_settings_file(file, changed, /*overwrite=*/true);
}

void require_same_game(const Json& json, const GameType& game) {
  if (json.value("/external/hash"_json_pointer, Json("")) != game.hash()) {
    throw InputError(
        "the game's files have changed, and two games must not be mixed. Give another --out; or, "
        "if you have only mended the referee: agon resume DIR --accept-changed-game");
  }
}

void keep_programs(const MatchSettings& settings, std::vector<Agent>& agents,
                   const fs::path& folder) {
  settings.game->keep_in(folder);
  keep_hosting(settings.hosting, folder);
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

Hosting read_hosting(const Json& json) {
  const std::vector<std::string> mounts = strings_field(json, "mounts");
  const auto text = [&](const char* key) {
    return field_or(json, key, string_field, std::string());
  };
  return {.sandbox = bool_field(json, "sandbox"),
          .clock = bool_field(json, "clock"),
          .mounts = {mounts.begin(), mounts.end()},
          .build_ms = int_field(json, "build_ms"),
          .languages = text("languages"),
          .packages = text("packages"),
          .encoding = text("encoding"),
          .is_stored = true};
}

MatchSettings read_settings(const Json& json, const fs::path& folder) {
  MatchSettings settings{
      recall_game(string_field(json, "game"), json, {.to_play = true, .event = folder}),
      string_field(json, "seed"), field(json, "options"), read_limits(field(json, "limits")),
      with_kept_languages(read_hosting(json), folder)};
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
