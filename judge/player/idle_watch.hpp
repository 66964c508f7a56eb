// Some protocols have no message for "ready". A program that has stopped using the CPU, and is not
// waiting for a core or a disk, is then taken to be waiting for input.
#pragma once

#include "judge/platform/channel.hpp"

namespace agon::judge {

class IdleWatch {
 public:
  /// Call it every few milliseconds, within one turn.
  bool is_idle(Instant now, const Usage& usage) {
    if (!quiet_since_ || usage.waits.pending_ms > 0 || usage.waits.on_disk ||
        usage.cpu_ms > cpu_ms_ + kNoiseMs) {
      cpu_ms_ = usage.cpu_ms;
      quiet_since_ = now;
    }
    return ms_between(*quiet_since_, now) >= kQuietMs;
  }

 private:
  static constexpr double kQuietMs = 25;
  static constexpr double kNoiseMs = 1;  ///< A runtime's timers use less.

  double cpu_ms_ = 0;
  std::optional<Instant> quiet_since_;
};

}  // namespace agon::judge
