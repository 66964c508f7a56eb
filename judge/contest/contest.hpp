// A contest's folder: a ladder, and in the same database the accounts, submissions and settings.
#pragma once

#include "judge/event/ladder/ladder.hpp"
#include "judge/event/ladder/matchmaker.hpp"

namespace agon::judge::contest {

using ladder::Ladder;

inline constexpr std::int64_t kHourSeconds = 3600;
inline constexpr std::int64_t kDaySeconds = 86'400;
/// The event that `POST /finals` makes. Its seed is fixed from the start of the contest.
inline constexpr const char* kFinals = "finals";

/// A request that is refused for a reason that HTTP has a status for. Any other InputError is a
/// 400.
struct Refusal : InputError {
  Refusal(int code, const std::string& text) : InputError(text), status(code) {}
  int status;
};

/// Throws an InputError that lists `keys`, if the object has another.
void require_known_keys(const Json& object, const std::vector<std::string>& keys);
/// The same, for keys with spaces between them.
void require_known_keys(const Json& object, std::string_view words);
/// A string field; empty if it is missing or null.
std::string text_in(const Json& object, std::string_view key);
/// A form sends null for a field that was left empty.
Json without_nulls(const Json& object);

/// What the organiser may change while the contest runs.
struct Settings {
  std::string title = "Agon contest";
  std::string graded_event = kFinals;
  bool open_sign_up = false;
  bool offers_kit = false;
  bool public_replays = false;
  bool paused = false;
  bool finals_revealed = false;
  std::int64_t deadline = 0;  ///< In seconds since 1970; 0 for none.
  std::int64_t team_size = 4;
  std::int64_t uploads_per_day = 100;
  std::int64_t upload_mb = 50;
  std::int64_t team_disk_mb = 1000;
  std::int64_t challenges_per_day = 30;
  std::int64_t comparisons_per_day = 5;
  std::int64_t sets_per_version = ladder::kEnoughSets;

  [[nodiscard]] bool is_frozen() const { return deadline > 0 && unix_now() >= deadline; }
  /// Far in the future while there is no deadline.
  [[nodiscard]] std::int64_t closing_time() const { return deadline > 0 ? deadline : INT64_MAX; }
};

OrderedJson settings_json(const Settings& settings);
Settings read_settings(Database& database);
/// With the time and the quotas that an organiser has added for that team.
Settings settings_of_team(Database& database, const std::string& team);
/// Changes the settings that `changes` names. Throws InputError, and then changes none.
void change_settings(Database& database, const Json& changes);

/// The text of the rules, which is stored apart from the settings because it is long.
std::string read_rules(Database& database);
void write_rules(Database& database, const std::string& text);

/// What `agon contest init` tells the organiser. Only their hashes are stored.
struct OrganiserSecrets {
  std::string password;
  std::string token;
};
inline constexpr const char* kFirstOrganiser = "organiser";

/// Throws InputError for settings under which a contestant could cheat, or harm the host.
void require_safe(const MatchSettings& settings);
/// The game's page of the manual, or the rules of an external game if they are text.
std::string rules_of_game(const MatchSettings& settings, const fs::path& folder);
void migrate_contest(Database& database);

/// Throws InputError.
OrganiserSecrets create_contest(const fs::path& folder, const MatchSettings& settings, int seats,
                                std::vector<Agent> references, const Json& changes);

/// The contest's ladder, with its database up to date. Throws InputError.
Ladder open_contest(const fs::path& folder);

/// Shows the text to everyone. If it is about a `team`, it follows a change of that team's name.
void announce(Database& database, const std::string& text, const std::string& team = "");

/// Throws a Refusal if the disk has so little room that the contest must pause.
void require_disk_space(const Ladder& ladder, std::uintmax_t bytes = 0);

/// Whether matches may use more of the disk. They leave room for uploads until the deadline.
bool has_room_for_matches(const Ladder& ladder, const Settings& settings);

/// Copies a contest, which may be running, to a new folder. That folder can be served as it is.
void back_up(const Ladder& ladder, const fs::path& out);

/// A name that a user chose, with single plain spaces and no invisible characters. Throws
/// InputError unless it is printable and of a sensible length.
std::string checked_name(std::string_view what, std::string_view typed);

}  // namespace agon::judge::contest
