// Saiblo's programs never say that they are ready. One that has stopped using the CPU, and is not
// waiting for a core or a disk, is taken to be waiting for input.
#pragma once

#include "judge/sandbox/meter.hpp"

namespace agon::saiblo {

class IdleWatch {
 public:
  /// Call it every few milliseconds, within one turn of the seat.
  bool is_idle(const Usage& usage) {
    const Instant now = Clock::now();
    if (usage.waits.pending_ms > 0 || usage.waits.on_disk || usage.cpu_ms > cpu_ms_ + kStirMs) {
      cpu_ms_ = usage.cpu_ms;
      quiet_since_ = now;
    }
    return ms_between(quiet_since_, now) >= kQuietMs;
  }

 private:
  static constexpr double kQuietMs = 25;
  static constexpr double kStirMs = 1;  ///< A runtime's timers use less.

  double cpu_ms_ = 0;
  Instant quiet_since_ = Clock::now();
};

}  // namespace agon::saiblo
