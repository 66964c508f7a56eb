#include "judge/contest/accounts.hpp"
#include "judge/contest/contest.hpp"
#include "judge/contest/events.hpp"
#include "judge/event/tournament/publish.hpp"
#include "judge/game/external/folder.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/prepare.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::contest {
namespace {

constexpr std::size_t kMaxRulesBytes = std::size_t{1} << 20U;
/// Below this, the contest pauses. The rest is left for the database, so that people can still log
/// in.
constexpr std::uintmax_t kReservedBytes = std::uintmax_t{32} << 20U;

struct NumberSetting {
  const char* name;
  std::int64_t Settings::* value;
  std::int64_t min;
  std::int64_t max;
};

constexpr std::array kNumberSettings{
    NumberSetting{"deadline", &Settings::deadline, 0, 99'999'999'999},
    NumberSetting{"team_size", &Settings::team_size, 1, 100},
    NumberSetting{"uploads_per_day", &Settings::uploads_per_day, 0, 100'000},
    NumberSetting{"upload_mb", &Settings::upload_mb, 1, 2048},
    NumberSetting{"team_disk_mb", &Settings::team_disk_mb, 1, 1'000'000},
    NumberSetting{"challenges_per_day", &Settings::challenges_per_day, 0, 100'000},
    NumberSetting{"comparisons_per_day", &Settings::comparisons_per_day, 0, 100'000},
    NumberSetting{"sets_per_version", &Settings::sets_per_version, 1, 1'000'000'000}};
constexpr std::array kFlagSettings{std::pair{"open_sign_up", &Settings::open_sign_up},
                                   std::pair{"public_replays", &Settings::public_replays},
                                   std::pair{"paused", &Settings::paused},
                                   std::pair{"offers_kit", &Settings::offers_kit},
                                   std::pair{"finals_revealed", &Settings::finals_revealed}};

Settings changed(Settings settings, const Json& changes) {
  std::vector<std::string> names;
  for (const OrderedJson known = settings_json(settings); const auto& each : known.items()) {
    names.push_back(each.key());
  }
  require_known_keys(changes, names);
  settings.title = checked_name("title", field_or(changes, "title", string_field, settings.title));
  settings.graded_event = checked_name(
      "graded event", field_or(changes, "graded_event", string_field, settings.graded_event));
  for (const auto& [name, value] : kFlagSettings) {
    settings.*value = field_or(changes, name, bool_field, settings.*value);
  }
  for (const auto& [name, value, min, max] : kNumberSettings) {
    const double number =
        field_or(changes, name, number_field, static_cast<double>(settings.*value));
    settings.*value = std::llround(std::clamp(number, -1.0, 2.0 * static_cast<double>(max)));
    require_range(name, settings.*value, min, max);
  }
  return settings;
}

}  // namespace

void require_known_keys(const Json& object, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : object.items()) {
    if (keys.empty()) {
      throw InputError(fmt::format("unknown key {}. This takes none", excerpt(key)));
    }
    require_choice("key", key, keys);
  }
}

void require_known_keys(const Json& object, std::string_view words) {
  std::vector<std::string_view> keys = split(words, ' ');
  std::erase(keys, "");
  require_known_keys(object, std::vector<std::string>(keys.begin(), keys.end()));
}

std::string text_in(const Json& object, std::string_view key) {
  return field_or(object, key, string_field, std::string());
}

Json without_nulls(const Json& object) {
  Json given = Json::object();
  given.merge_patch(object);
  return given;
}

void require_safe(const MatchSettings& settings) {
  if (!settings.hosting.sandbox) {
    throw InputError(
        "a contest runs strangers' programs, so it needs the sandbox. Leave out --no-sandbox");
  }
  if (!settings.hosting.clock) {
    throw InputError(
        "without a clock, one upload could stop the contest for ever. Leave out --no-clock, and "
        "give a long --move-ms");
  }
  if (!settings.seed.empty() && settings.seed.size() < kSafeSeedLength) {
    throw InputError(
        fmt::format("the seed's hash is public, so a short seed can be found, and with it every "
                    "game. Leave out --seed, or give at least {} random characters",
                    kSafeSeedLength));
  }
  if (settings.hosting.keep_alive && settings.game->may_have_secrets()) {
    throw InputError(
        "with --keep-alive, an agent could remember this game's secrets when it plays the same "
        "seed again. Leave it out");
  }
}

std::string rules_of_game(const MatchSettings& settings, const fs::path& folder) {
  const GameType& game = *settings.game;
  const fs::path page = game.is_built_in()
                            ? install_prefix() / "share/agon/rules" / (game.info().name + ".md")
                            : rules_file_in(folder / "game" / game.hash());
  const std::string ending = lower_case(page.extension().string());
  if (fs::is_regular_file(fs::symlink_status(page)) &&
      (ending.empty() || ending == ".md" || ending == ".txt")) {
    return read_text_file(page, kMaxRulesBytes);
  }
  return game.info().summary;
}

OrderedJson settings_json(const Settings& settings) {
  OrderedJson json{{"title", settings.title}, {"graded_event", settings.graded_event}};
  for (const auto& [name, value] : kFlagSettings) {
    json[name] = settings.*value;
  }
  for (const NumberSetting& each : kNumberSettings) {
    json[each.name] = settings.*each.value;
  }
  return json;
}

Settings read_settings(Database& database) {
  const std::string text = database.text("SELECT value FROM settings WHERE name = 'contest'");
  return text.empty() ? Settings() : changed({}, parse_json(text));
}

void change_settings(Database& database, const Json& changes) {
  database.transaction([&] {
    database.run("INSERT OR REPLACE INTO settings VALUES ('contest', ?)",
                 {json_text(settings_json(changed(read_settings(database), changes)))});
  });
}

Settings settings_of_team(Database& database, const std::string& team) {
  Settings settings = read_settings(database);
  if (Statement more =
          database.prepare("SELECT hours, uploads, mb FROM allowances WHERE team = ?", {team});
      more.step()) {
    settings.deadline += settings.deadline > 0 ? more.wide(0) * kHourSeconds : 0;
    settings.uploads_per_day += more.wide(1);
    settings.team_disk_mb += more.wide(2);
  }
  return settings;
}

std::string read_rules(Database& database) {
  return database.text("SELECT value FROM settings WHERE name = 'rules'");
}

void write_rules(Database& database, const std::string& text) {
  database.run("INSERT OR REPLACE INTO settings VALUES ('rules', ?)", {text});
}

OrganiserSecrets create_contest(const fs::path& folder, const MatchSettings& settings, int seats,
                                std::vector<Agent> references, const Json& changes) {
  changed({}, changes);
  require_safe(settings);
  require_limited_agents(references, settings.hosting);
  OrganiserSecrets secrets{random_token().substr(0, 20)};
  Ladder::create(
      folder, settings, seats, std::move(references), /*has_teams=*/true, [&](Database& database) {
        migrate_contest(database);
        // A kit has game.toml, and with it the defaults of the hidden options.
        change_settings(database, {{"offers_kit", settings.game->info().hidden_options.empty()}});
        change_settings(database, changes);
        write_rules(database, rules_of_game(settings, folder));
        const Actor organiser{.user = add_user(database,
                                               {.login = kFirstOrganiser, .is_organiser = true},
                                               hash_password(secrets.password))};
        secrets.token = issue_token(database, TokenKind::api, organiser);
      });
  return secrets;
}

Ladder open_contest(const fs::path& folder) {
  Ladder ladder(folder);
  if (!ladder.has_teams()) {
    ladder.event().refuse("a contest, not a league");
  }
  Database database = ladder.open();
  migrate_contest(database);
  adopt_old_finals(ladder, database);
  return ladder;
}

void announce(Database& database, const std::string& text, const std::string& team) {
  database.run("INSERT INTO announcements VALUES (NULL,?,1,?,?)", {unix_now(), text, team});
}

void require_disk_space(const Ladder& ladder, std::uintmax_t bytes) {
  constexpr int kInsufficientStorage = 507;
  if (fs::space(ladder.folder()).available < kReservedBytes + bytes ||
      fs::space(cache_folder()).available < kReservedBytes) {
    throw Refusal(kInsufficientStorage,
                  "The contest's disk is full. It is paused until the organiser makes room.");
  }
}

bool has_room_for_matches(const Ladder& ladder, const Settings& settings) {
  constexpr std::uintmax_t kUploadsInReserve = 20;
  const fs::space_info disk = fs::space(ladder.folder());
  const std::uintmax_t for_uploads =
      std::min(disk.capacity / 4,
               kUploadsInReserve * (static_cast<std::uintmax_t>(settings.upload_mb) << 20U));
  return settings.is_frozen() || disk.available >= kReservedBytes + for_uploads;
}

void back_up(const Ladder& ladder, const fs::path& out) {
  if (is_within(real_path(out), ladder.folder())) {
    throw InputError("give --out a folder outside the contest's own");
  }
  tournament::write_new_folder(out, [&](const fs::path& copy) {
    fs::permissions(copy, fs::perms::owner_all);
    // The database is copied first. Every file is whole before a row names it, and never changes.
    ladder.open().run("VACUUM INTO ?", {(copy / "ladder.sqlite").string()});
    Database(copy / "ladder.sqlite", Database::Mode::write).run("PRAGMA journal_mode = WAL");
    const std::set<fs::path> not_copied{"incoming", "running",        "slurm", "lock",
                                        "matches",  "finals/running", "kits"};
    for (auto entry = fs::recursive_directory_iterator(ladder.folder()); entry != end(entry);
         ++entry) {
      const fs::path inside = entry->path().lexically_relative(ladder.folder());
      const bool is_copied_part = entry.depth() == 1 && inside.native().ends_with(".part");
      if (not_copied.contains(inside) || inside.native().starts_with("ladder.sqlite") ||
          is_copied_part) {
        entry.disable_recursion_pending();
        continue;
      }
      std::error_code error;
      if (fs::is_directory(entry->symlink_status())) {
        fs::create_directory(copy / inside, *entry, error);
      } else {
        fs::copy(*entry, copy / inside, fs::copy_options::copy_symlinks, error);
      }
      // A file that was being written may have been renamed meanwhile.
      if (error && error != std::errc::no_such_file_or_directory) {
        throw_file_error("copy", *entry, error);
      }
    }
  });
}

}  // namespace agon::judge::contest
