#include "judge/platform/process.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/event_folder.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/identify.hpp"
#include "judge/store/trust.hpp"

namespace agon::judge {

std::optional<EventFolder> EventFolder::find(const fs::path& path) {
  for (const EventKindInfo& info : kEventKinds) {
    if (std::error_code none; fs::exists(path / info.marker, none)) {
      EventFolder found(path, info.kind);
      if (found.is_ladder()) {
        found.read([&](const Json& json) {
          found.kind_ = bool_field(json, "teams") ? EventKind::contest : EventKind::league;
        });
      }
      return found;
    }
  }
  return std::nullopt;
}

EventFolder EventFolder::open(const fs::path& path) {
  if (const std::optional<EventFolder> found = find(path)) {
    return *found;
  }
  throw InputError(
      fmt::format("{} holds no tournament.json, and no other event. Give the folder of a "
                  "tournament, a comparison, a tuning, self-play, a league or a contest",
                  printable(path.string())));
}

bool EventFolder::has_settings() const {
  std::error_code none;
  return fs::exists(settings_file(), none);
}

LogFolder EventFolder::logs() const {
  return {kind_ == EventKind::comparison ? path_ : path_ / "matches", path_ / "running"};
}

void EventFolder::refuse(std::string_view wanted) const {
  throw InputError(fmt::format(
      "{0} is {1}, and this command needs {2}. `agon {3} {0}` plays it, and `agon standings {0}` "
      "shows its results",
      printable(shell_quote(path_.string())), info_of(kind_).noun, wanted, info_of(kind_).command));
}

Fd EventFolder::claim() const {
  const std::string marker = info_of(kind_).marker;
  if (!fs::exists(path_)) {
    create_folders(path_);
    fs::permissions(path_, fs::perms::owner_all);
  }
  if (!fs::is_directory(path_)) {
    throw InputError(fmt::format("{} is a file. Give a new or empty folder", path_.string()));
  }
  const auto is_leftover = [&](const std::string& name) {
    return name == "lock" || name == "lost+found" || name.starts_with(marker) ||
           ((name == "agents" || name == "game" || name.starts_with("languages.toml")) &&
            fs::exists(path_ / "lock"));
  };
  for (const fs::path& entry :
       fs::exists(path_ / marker) ? std::vector<fs::path>() : list_folder(path_)) {
    if (const std::string name = entry.filename(); !is_leftover(name)) {
      throw InputError(
          fmt::format("{} is not empty: it holds {} and no {}. Give a new or empty folder",
                      path_.string(), name, marker));
    }
  }
  Fd lock = lock_file(path_ / "lock", /*wait=*/false);
  if (!lock) {
    throw InputError(
        fmt::format("another run is using {}. Wait for it, or stop it", path_.string()));
  }
  return lock;
}

void EventFolder::read(const std::function<void(const Json&)>& read) const {
  if (!has_settings()) {
    throw InputError(fmt::format(
        "{} holds no {}, because an older Agon began it or it was ended at its start. Give the "
        "same `agon {}` command again",
        printable(path_.string()), info_of(kind_).settings_file, info_of(kind_).first_command));
  }
  read_event_file(settings_file(), [&](const Json& json) {
    require_version(json, info_of(kind_).version);
    read(json);
  });
}

void EventFolder::write(const OrderedJson& fields, bool is_public) const {
  OrderedJson json{{"version", info_of(kind_).version}};
  json.update(fields);
  write_file(settings_file(), json_line(json), /*overwrite=*/true, is_public ? 0666 : 0600);
}

void EventFolder::update(const OrderedJson& fields) const {
  OrderedJson changed;
  read([&](const Json& json) { changed = json; });
  changed.update(fields);
  write(changed);
}

void EventFolder::read_settings(MatchSettings& settings, GameSearch search,
                                const SettingsTable& own,
                                const std::function<void(const Json&)>& more) const {
  search.event = path_;
  read([&](const Json& json) {
    settings = judge::read_settings(json, search);
    settings.hosting = with_copied_languages(settings.hosting, path_);
    read_table(own, json);
    if (const GameInfo& game = settings.game->info(); json.contains("seats")) {
      require_range("seats", int_field(json, "seats"), game.min_seats, game.max_seats);
    }
    if (more) {
      more(json);
    }
  });
}

std::vector<Agent> EventFolder::read_agents(const MatchSettings& settings) const {
  std::vector<Agent> agents;
  read([&](const Json& json) {
    agents = agents_from_copies(array_field(json, "agents"), path_, settings.hosting);
    require_range("the number of agents", std::ssize(agents),
                  kind_ == EventKind::comparison ? 2 : 1,
                  kind_ == EventKind::selfplay ? kMaxAgents : 2);
  });
  return agents;
}

void EventFolder::copy_programs(const MatchSettings& settings, std::span<Agent> agents) const {
  settings.game->copy_into(path_);
  copy_languages(settings.hosting, path_);
  for (Agent& agent : agents) {
    copy_agent(agent, path_);
  }
}

void EventFolder::start_series(MatchSettings& settings, const SettingsTable& own,
                               std::vector<Agent>& agents, const OrderedJson& more) const {
  OrderedJson json = OrderedJson::object();
  if (has_settings()) {
    const OrderedJson wanted = table_json(own);
    const Assignments fixed = fixed_values(own);
    MatchSettings old;
    read_settings(old, {}, own, [&](const Json& stored) { json = stored; });
    std::vector<std::string> differences = differences_between(fixed_values(own), fixed);
    read_table(own, wanted);
    std::ranges::move(setting_changes(old, settings, /*game_may_change=*/false),
                      std::back_inserter(differences));
    const auto hash_of = [](const OrderedJson& record) { return record.value("hash", ""); };
    if (!std::ranges::equal(json["agents"], agents, {}, hash_of, &Agent::hash)) {
      differences.emplace_back("the agents' files differ");
    }
    require_no_differences(kind_, differences);
    settings.seed = old.seed;
    settings.deals_positions = old.deals_positions;
  }
  settings.seed = settings.seed.empty() ? random_token() : settings.seed;
  copy_programs(settings, agents);
  for (const OrderedJson& part : {settings_json(settings), table_json(own), more}) {
    json.update(part);
  }
  json["agents"] = json_list(agents, agent_json);
  write(json);
}

void EventFolder::change_game(const GameChange& change) const {
  if (change.folder && !change.is_accepted) {
    throw InputError(
        "this event plays its own copy of the game. To change that, give --game with "
        "--accept-changed-game");
  }
  if (!change.is_accepted) {
    return;
  }
  Json json;
  MatchSettings stored;
  read_settings(stored, {}, {}, [&](const Json& all) { json = all; });
  const MatchSettings present = with_present_game(stored, change.folder);
  present.try_setup(json.value("seats", present.game->usual_seats()));
  present.game->copy_into(path_);
  if (present.game->hash() != stored.game->hash()) {
    json["earlier_games"].push_back(stored.game->hash());
  }
  json["options"] = present.options;
  json.update(present.game->recall_fields());
  write(json);
}

MatchSettings with_present_game(MatchSettings stored, const std::optional<std::string>& folder) {
  const GamePtr old = stored.game;
  if (old->is_built_in()) {
    throw InputError(fmt::format("{} is built in, so leave out --game and --accept-changed-game",
                                 old->info().name));
  }
  const fs::path path =
      real_path(folder.value_or(string_field(old->recall_fields()["external"], "folder")));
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

void require_no_differences(EventKind kind, const std::vector<std::string>& differences) {
  if (!differences.empty()) {
    throw InputError(
        fmt::format("this folder holds {} with other settings:\n  {}\n`agon resume DIR` goes on "
                    "with the stored ones. To start afresh, give --out a new folder",
                    info_of(kind).noun, join(differences, "\n  ")));
  }
}

void require_version(const Json& json, int newest) {
  if (const int found = int_field(json, "version"); found < 1 || found > newest) {
    throw InputError(
        fmt::format("it has version {} and this Agon reads versions up to {}; use a newer Agon",
                    found, newest));
  }
}

}  // namespace agon::judge
