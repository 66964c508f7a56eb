// The logs of a ladder's matches, from a set that is being played to the archive in logs/.
#pragma once

#include "judge/event/ladder/ladder.hpp"
#include "judge/run/result_store.hpp"

namespace agon::judge::ladder {

class SetLogs {
 public:
  explicit SetLogs(const Ladder& ladder) : ladder_(&ladder) {}

  [[nodiscard]] LogFolder store() const {
    return {ladder_->folder() / "matches", ladder_->folder() / "running"};
  }
  /// The log of a match whose set is not finished.
  [[nodiscard]] fs::path path_of(const std::string& id) const {
    return store().path() / (id + ".jsonl");
  }

  /// Removes the logs that no open set needs, and sets damaged ones aside.
  void tidy(bool has_remote_workers) const;
  /// Copies a log and its game's own replay to the archive. Another log of that name moves to
  /// superseded/.
  void archive(const MatchId& match) const;
  void remove(const std::string& id) const;

 private:
  const Ladder* ladder_;
};

/// Passes the errors that the referee had in a log on to note_fault().
void note_referee_errors_in(const Ladder& ladder, const fs::path& log);

}  // namespace agon::judge::ladder
