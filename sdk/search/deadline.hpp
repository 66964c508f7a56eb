// Deadline, which tells an agent or a search when to stop thinking.
#pragma once

#include <agon/protocol/limits.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>

namespace agon {

/// A deadline counts wall time, unless it comes from a Turn. Then it counts the time that the judge
/// charges, so an agent that has to wait for a core loses no thinking time. It is thread-safe.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  /// A deadline that never expires.
  Deadline() = default;

  /// Exactly `ms` milliseconds after `start`.
  static Deadline after(double ms, Clock::time_point start = Clock::now()) { return {ms, start}; }

  /// A deadline for an answer that is due within `ms`. It leaves a margin for finishing and
  /// replying: 2 ms plus 3% of the time, but never more than half of it.
  static Deadline within(double ms, Clock::time_point start = Clock::now()) {
    return after(ms - std::min(2 + 0.03 * ms, ms / 2), start);
  }

  /// Like the above, but it counts time as the judge charges an agent with `cores` cores.
  static Deadline within(double ms, Clock::time_point start, Charging charging, int cores);

  /// An earlier deadline, which expires when `share` (0 to 1) of the remaining time is used.
  [[nodiscard]] Deadline part(double share) const {
    Deadline earlier = *this;
    earlier.ms_ = share * ms_ + (1 - share) * std::min(used_ms(), ms_);
    return earlier;
  }
  /// Use this for a fixed amount of work. If the judge enforces no limit, the result never expires,
  /// so that the work is exactly repeatable. Otherwise it is this deadline.
  [[nodiscard]] Deadline if_enforced() const { return is_enforced_ ? *this : Deadline(); }
  /// if_enforced() if the search has a node limit, and otherwise this deadline. The largest int64_t
  /// means no node limit.
  [[nodiscard]] Deadline for_nodes(std::int64_t nodes) const {
    return nodes == std::numeric_limits<std::int64_t>::max() ? *this : if_enforced();
  }

  /// Reads the clock, which takes some tens of nanoseconds. In a tight loop, call it only now and
  /// then.
  [[nodiscard]] bool expired() const { return used_ms() >= ms_; }

  [[nodiscard]] double remaining_ms() const { return std::max(0.0, ms_ - used_ms()); }

 private:
  class FairTime;

  static constexpr double kNeverMs = 9e12;

  Deadline(double ms, Clock::time_point start) : ms_(ms), start_(start) {}

  [[nodiscard]] double used_ms() const {
    const double wall = std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    return fair_time_ ? fair_ms(wall) : wall;
  }
  [[nodiscard]] double fair_ms(double wall_ms) const;

  double ms_ = kNeverMs;
  Clock::time_point start_;
  std::shared_ptr<FairTime> fair_time_;
  bool is_enforced_ = true;
};

}  // namespace agon
