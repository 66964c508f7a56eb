// The standings of a ladder that is being played, which a background thread updates.
#pragma once

#include "judge/event/ladder/standings.hpp"
#include "judge/platform/event_loop.hpp"

#include <mutex>
#include <thread>

namespace agon::judge::ladder {

/// Safe to use from many threads.
class LiveStandings {
 public:
  /// With `records_history`, it also stores each version's rating now and then.
  LiveStandings(const Ladder& ladder, bool records_history);

  /// A new object whenever anything has changed.
  [[nodiscard]] std::shared_ptr<const LadderStandings> now() const;

 private:
  void update();
  void store_history(const LadderStandings& standings);

  const Ladder* ladder_;
  bool records_history_;
  Database database_;
  Tally tally_;
  std::map<int, int> stored_games_;  ///< By version: its games at its last point of history.
  mutable std::mutex mutex_;
  std::shared_ptr<const LadderStandings> newest_;
  std::jthread thread_;
};

/// Sleeps, but wakes at once if a stop is requested.
void sleep_unless_stopped(const std::stop_token& stop, Clock::duration time);

}  // namespace agon::judge::ladder
