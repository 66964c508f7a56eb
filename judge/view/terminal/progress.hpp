// How far a series of matches has come: a bar on a terminal, a plain line now and then elsewhere.
#pragma once

#include "judge/platform/event_loop.hpp"

#include <functional>
#include <string>

namespace agon::judge {

class ProgressBar {
 public:
  /// `unit` is the plural of what it counts.
  explicit ProgressBar(const char* unit = "matches") : unit_(unit) {}

  /// Call it after each match that is played. `remark` is asked for only when something is shown.
  void update(
      long done, long total, const std::function<std::string()>& remark = [] { return ""; });

 private:
  const char* unit_;
  long played_ = 0;  ///< In this run. Matches from an earlier one do not count towards the pace.
  Instant began_ = Clock::now();
  Instant shown_ = began_;
  double pause_ms_ = 0;
};

}  // namespace agon::judge
