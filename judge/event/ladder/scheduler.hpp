// Playing a ladder: its rated sets, and the challenges and comparisons that wait in its database.
#pragma once

#include "judge/event/ladder/live_standings.hpp"
#include "judge/run/run.hpp"
#include "judge/run/slurm_executor.hpp"

namespace agon::judge::ladder {

struct LadderRun {
  std::optional<SlurmOptions> slurm;
  int jobs = 1;
  /// No new set begins after this many matches have begun.
  std::optional<long> games;
  /// Asked before each match. While it is false, no match starts.
  std::function<bool()> may_play = [] { return true; };
  /// Called after each set, with the number of matches that this run has finished.
  std::function<void(long done)> on_progress = [](long /*done*/) {};
};

/// Plays until there is nothing to play or `run` ends it, and returns the matches that could not be
/// played. The caller holds the ladder's lock, and keeps `matchmaker` from one call to the next.
///
/// A set is stored as open before its first match starts, and all its results are stored in one
/// transaction. So after a kill at any moment, the next run finishes it, and it counts once.
Unplayed play_ladder(const Ladder& ladder, const LiveStandings& standings, Matchmaker& matchmaker,
                     const LadderRun& run);

}  // namespace agon::judge::ladder
