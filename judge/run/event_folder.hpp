// The folder of any kind of event: its kind, its lock, its settings, its copies of the game and the
// agents, and its logs. With these, the folder is all that a worker or a resumed run needs.
#pragma once

#include "judge/log/event_kind.hpp"
#include "judge/match/settings.hpp"
#include "judge/run/result_store.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {

/// --accept-changed-game and --game.
struct GameChange {
  bool is_accepted = false;
  std::optional<std::string> folder;  ///< Where the game is now, if it has moved.
};

class EventFolder {
 public:
  /// It need not exist yet.
  EventFolder(fs::path path, EventKind kind) : path_(std::move(path)), kind_(kind) {}

  /// The event that is in `path`, if there is one.
  static std::optional<EventFolder> find(const fs::path& path);
  /// Throws InputError if `path` holds no event.
  static EventFolder open(const fs::path& path);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] EventKind kind() const { return kind_; }
  [[nodiscard]] bool is_tournament() const {
    return kind_ == EventKind::tournament || kind_ == EventKind::stages;
  }
  [[nodiscard]] bool is_ladder() const {
    return kind_ == EventKind::league || kind_ == EventKind::contest;
  }
  [[nodiscard]] fs::path settings_file() const {
    return path_ / (settings_name_.empty() ? info_of(kind_).settings_file : settings_name_);
  }
  /// Reads and writes the settings in another file of the folder from now on.
  void use_settings_in(std::string name) { settings_name_ = std::move(name); }
  [[nodiscard]] bool has_settings() const;
  /// A comparison has its logs at the top, and every other kind in matches/.
  [[nodiscard]] LogFolder logs() const;

  /// Throws an InputError that says what this folder is, that the command needs `wanted`, and which
  /// commands to use.
  [[noreturn]] void refuse(std::string_view wanted) const;

  /// Creates the folder if it is missing, for its owner alone, and locks it until the result is
  /// closed. Throws InputError if another run has the lock, or if the folder holds other files than
  /// an event of this kind or the leftovers of a failed start.
  [[nodiscard]] Fd claim() const;

  /// Gives the settings file's JSON to `read`. Throws InputError, also for an unknown version.
  void read(const std::function<void(const Json&)>& read) const;
  /// Adds the version. Only the owner can read the file, unless it `is_public`, because whoever
  /// knows the seed knows every game that is still to come.
  void write(const OrderedJson& fields, bool is_public = false) const;
  /// Replaces some fields of the settings file.
  void update(const OrderedJson& fields) const;

  /// Reads the match settings, with the folder's copies of the game and the table of languages, and
  /// the fields of `own`. Then it gives the whole JSON to `more`.
  void read_settings(MatchSettings& settings, GameSearch search, const SettingsTable& own = {},
                     const std::function<void(const Json&)>& more = nullptr) const;
  /// The agents that start_series() stored, identified and not yet built.
  [[nodiscard]] std::vector<Agent> read_agents(const MatchSettings& settings) const;

  /// Copies the game and the table of languages into the folder, and also `agents`, which get their
  /// `copy_record`.
  void copy_programs(const MatchSettings& settings, std::span<Agent> agents) const;

  /// Stores an event whose agents never change, with the settings of `own` and the fields `more`.
  /// An empty seed becomes the stored one, or else a random one. If the folder has such an event
  /// already, this throws InputError unless only settings differ that may change.
  void start_series(MatchSettings& settings, const SettingsTable& own, std::vector<Agent>& agents,
                    const OrderedJson& more = OrderedJson::object()) const;

  /// If the change is accepted, the event goes on with its external game's files as they are now.
  /// The field "earlier_games" lists the hashes of those that it had before.
  void change_game(const GameChange& change) const;

 private:
  fs::path path_;
  EventKind kind_;
  std::string settings_name_;
};

/// `stored`, with its external game as the files are now: in `folder` if that is given. Throws
/// InputError unless the user trusts that folder, or if the game no longer fits the settings.
MatchSettings with_present_game(MatchSettings stored, const std::optional<std::string>& folder);

/// Unless `differences` is empty, throws an InputError that lists them.
void require_no_differences(EventKind kind, const std::vector<std::string>& differences);

/// Returns what `read` makes of the JSON in one of an event's files. It adds the path to any
/// InputError.
auto read_event_file(const fs::path& path, const auto& read) {
  const std::string text = read_text_file(path, std::size_t{256} << 20U);
  return with_error_prefix(path.string(), [&] { return read(parse_json(text)); });
}
/// Throws InputError unless the field "version" is from 1 to `newest`.
void require_version(const Json& json, int newest);

}  // namespace agon::judge
