// Playing a ladder: its scheduler, with the ladder's folder as its store.
#pragma once

#include "judge/event/ladder/live_standings.hpp"
#include "judge/event/ladder/matchmaker.hpp"
#include "judge/run/execution.hpp"

#include <array>
#include <atomic>

namespace agon::judge::ladder {

struct LadderRun {
  Execution execution;
  /// No new set begins after this many matches have begun.
  std::optional<long> games;
  /// A version with this many sets takes no more turns.
  int enough_sets = INT_MAX;
  /// Asked before each match. While it is false, no match starts.
  std::function<bool()> may_play = [] { return true; };
  /// Called after each set, with the number of matches that this run has finished.
  std::function<void(long done)> on_progress = [](long /*done*/) {};
};

/// Plays a ladder. Its owner holds the ladder's lock.
///
/// A set is stored as open before its first match starts, and all its results are stored in one
/// transaction. So after a kill at any moment, the next run finishes it, and it counts once.
class LadderPlayer {
 public:
  /// Queues the sets that the host failed in earlier runs. `seed` is for the matchmaker.
  LadderPlayer(const Ladder& ladder, const LiveStandings& standings, std::uint64_t seed);

  /// Plays until there is nothing to play or `run` ends it, and returns the matches that could not
  /// be played. It returns at once while the ladder rests.
  Unplayed play(const LadderRun& run);
  /// Whether the last play() ran out of matches. Any thread may ask.
  [[nodiscard]] bool is_resting() const { return is_resting_; }

 private:
  const Ladder* ladder_;
  const LiveStandings* standings_;
  Matchmaker matchmaker_;
  std::atomic<bool> is_resting_ = false;
  std::array<std::int64_t, 3> rested_at_{};  ///< What must change to end the rest.
  std::int64_t strikes_ = 0;
};

/// The turn on which a seat forfeited; 0 if it did so at its start, or not at all.
int turn_of_forfeit(const fs::path& log, int seat);

/// Passes the errors that the referee had in a log on to note_fault().
void note_referee_errors_in(const Ladder& ladder, const fs::path& log);

}  // namespace agon::judge::ladder
