// When to stop thinking.
#pragma once

#include <algorithm>
#include <chrono>

namespace agon {

class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  /// A deadline that never comes.
  Deadline() = default;

  /// Exactly `ms` milliseconds after `start`.
  static Deadline after(double ms, Clock::time_point start = Clock::now()) {
    const std::chrono::duration<double, std::milli> span(ms);
    return Deadline(start + std::chrono::duration_cast<Clock::duration>(span));
  }

  /// For an answer that is due within `ms`. It leaves a margin for winding up and replying: 2 ms
  /// and 3% of the time, but never more than half of it.
  static Deadline within(double ms, Clock::time_point start = Clock::now()) {
    return after(ms - std::min(2 + 0.03 * ms, ms / 2), start);
  }

  /// Reads the clock, which takes some tens of nanoseconds: in a tight loop, ask now and then.
  [[nodiscard]] bool expired() const { return Clock::now() >= end_; }

  [[nodiscard]] double remaining_ms() const {
    return std::max(0.0, std::chrono::duration<double, std::milli>(end_ - Clock::now()).count());
  }

 private:
  explicit Deadline(Clock::time_point end) : end_(end) {}

  Clock::time_point end_ = Clock::time_point::max();
};

}  // namespace agon
