// A contest's folder: a ladder, and in the same database the accounts, submissions and settings.
#pragma once

#include "judge/event/ladder/ladder.hpp"
#include "judge/event/ladder/matchmaker.hpp"

namespace agon::judge::contest {

using ladder::Ladder;

inline constexpr std::int64_t kDaySeconds = 86'400;

/// A request that is refused for a reason that HTTP has a status for. Any other InputError is a
/// 400.
struct Refusal : InputError {
  Refusal(int code, const std::string& text) : InputError(text), status(code) {}
  int status;
};

/// What the organiser may change while the contest runs.
struct Settings {
  std::string title = "Agon contest";
  bool open_sign_up = false;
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
};

OrderedJson settings_json(const Settings& settings);
Settings read_settings(Database& database);
/// Changes the settings that `changes` names. Throws InputError, and then changes none.
void change_settings(Database& database, const Json& changes);

/// The text of the rules, which is kept apart from the settings because it is long.
std::string read_rules(Database& database);
void write_rules(Database& database, const std::string& text);

/// What `agon contest init` tells the organiser. Only their hashes are stored.
struct OrganiserSecrets {
  std::string password;
  std::string token;
};
inline constexpr const char* kFirstOrganiser = "organiser";

/// Throws InputError for settings under which a contestant could cheat, or harm the host.
OrganiserSecrets create_contest(const fs::path& folder, const MatchSettings& settings, int seats,
                                std::vector<Agent> references, const Json& changes);

/// The contest's ladder, with its database up to date. Throws InputError.
Ladder open_contest(const fs::path& folder);

/// Stores what an organiser did, with its time. With `is_public`, everyone sees it as an
/// announcement.
void announce(Database& database, const std::string& text, bool is_public = true);

/// Throws a Refusal if the disk has so little room that the contest must pause.
void require_disk_space(const Ladder& ladder, std::uintmax_t bytes = 0);

/// Whether matches may use more of the disk. They leave room for uploads until the deadline.
bool has_room_for_matches(const Ladder& ladder, const Settings& settings);

/// Copies a contest, which may be running, to a new folder. That folder can be served as it is.
void back_up(const Ladder& ladder, const fs::path& out);

/// Trims a name that a user chose. Throws InputError unless it is printable and of a sensible
/// length.
std::string checked_name(std::string_view what, std::string_view typed);

}  // namespace agon::judge::contest
