// Checking that an event's logs and copies are what they claim to be.
#pragma once

#include "judge/run/event_folder.hpp"

#include <mutex>

namespace agon::judge {

struct Verification {
  long replayed = 0;
  long unreplayed = 0;  ///< Logs whose results are taken as they stand.
  std::vector<std::string> differences;
  std::vector<std::string> notes;  ///< What could not be checked, and why.
};

/// The versions of an event's game, for reading its logs. A referee that the user has not trusted
/// runs in the sandbox. Safe to use from many threads.
class GameVersions {
 public:
  /// Throws InputError.
  GameVersions(const EventFolder& folder, GameSearch search);

  [[nodiscard]] const GamePtr& current() const { return current_; }
  /// The version that judged a log. Throws InputError if the event has never had it.
  [[nodiscard]] GamePtr of(const HeaderRecord& header) const;

 private:
  GameSearch search_;
  GamePtr current_;
  /// The hashes of the earlier versions. A tournament has amendments instead of this list.
  std::optional<std::vector<std::string>> earlier_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, GamePtr> by_hash_;
};

struct LogCheck {
  fs::path log;
  std::string name;  ///< For messages.
  /// Throws InputError unless the log is that of its match.
  std::function<void(const HeaderRecord&, const ResultRecord&)> check;
};

/// Replays the logs, in parallel, and checks each.
void verify_logs(const std::vector<LogCheck>& logs, const GameVersions& games, Verification& found);

/// Does so for the logs of a series. `match_of` gives the match with a number; its seats have their
/// agents' hashes for ids.
void verify_numbered_logs(const EventFolder& folder, const std::function<MatchSpec(int)>& match_of,
                          const GameVersions& games, Verification& found);

/// Checks the folder's copy of an agent against its hash. `record` may be null.
void verify_copy(const Json& record, const std::string& name, const fs::path& folder,
                 Verification& found);
/// The same for the game.
void verify_game_copy(const GameType& game, const fs::path& folder, Verification& found);

}  // namespace agon::judge
