// Fair time; docs/limits.md gives the rule.
#pragma once

#include "judge/sandbox/meter.hpp"

#include <agon/protocol/limits.hpp>

#include <algorithm>
#include <cstdint>

namespace agon {

/// A seat's allowance over a match: the move limit, then the bank, then grace.
class TimeAccount {
 public:
  explicit TimeAccount(const Limits& limits) : move_ms_(limits.move_ms), bank_ms_(limits.bank_ms) {}

  // What the agent is told.
  [[nodiscard]] int time_ms() const { return static_cast<int>(std::max(0.0, move_ms_ - owed_ms_)); }
  [[nodiscard]] int bank_ms() const { return static_cast<int>(bank_ms_); }

  /// The most that the next move may take.
  [[nodiscard]] double budget_ms() const { return move_ms_ - owed_ms_ + bank_ms_ + kGraceMs; }

  /// The wall time after which the next move ends, whatever it was charged.
  [[nodiscard]] double wall_cap_ms() const { return wall_cap_for(move_ms_ + bank_ms_); }
  static double wall_cap_for(double ms) { return 3 * ms + 1000; }

  void charge(double ms) {
    const double over = std::max(0.0, ms - (move_ms_ - owed_ms_));
    const double drawn = std::min(over, bank_ms_);
    bank_ms_ -= drawn;
    owed_ms_ = std::min(over - drawn, kGraceMs);
  }

 private:
  double move_ms_;
  double bank_ms_;
  double owed_ms_ = 0;  ///< Grace that the last move used.
};

/// The time of one turn. Its owner reads it at next_reading(), or sooner.
class TurnClock {
 public:
  struct Allowance {
    double budget_ms = 0;
    double wall_cap_ms = 0;
    int cores = 1;
  };

  enum class Standing : std::uint8_t {
    in_time,
    late,
    starved,  ///< The wall cap passed because the agent got no core: the host's fault.
  };

  /// Starts it.
  explicit TurnClock(const Allowance& allowance);

  [[nodiscard]] Instant next_reading() const { return next_; }

  /// `usage` was measured just after `now`.
  Standing read(Instant now, const Usage& usage);

  // As of the last reading.
  [[nodiscard]] double charged_ms() const { return charged_ms_; }
  [[nodiscard]] double wall_ms() const { return ms_between(start_, last_); }

 private:
  Allowance allowance_;
  double judge_waited_before_ms_ = own_run_queue_times().waited_ms;
  Instant start_ = Clock::now();
  Instant last_ = start_;
  Instant next_;
  double absent_ms_ =
      0;  ///< The judge missed its readings for so long: stopped, swapped or starved.
  double charged_ms_ = 0;
};

}  // namespace agon
