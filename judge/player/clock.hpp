// Works out the time that an agent is charged. docs/limits.md explains this "fair time".
#pragma once

#include "judge/platform/channel.hpp"

#include <agon/protocol/limits.hpp>

#include <algorithm>
#include <limits>

namespace agon::judge {

/// The judge cannot tell whether an agent was late, or only waited for a core. The match must be
/// played again.
struct TimingDoubt : HostError {
  using HostError::HostError;
};

/// The time that an agent has for one answer. The default is no limit.
struct TimeLimit {
  /// The limit as the agent knows it.
  double ms = std::numeric_limits<double>::infinity();
  /// The wall time after which the judge stops waiting, however little it has charged.
  double wall_cap_ms = wall_cap_for(ms);

  /// The most that the answer may be charged.
  [[nodiscard]] double budget_ms() const { return ms + kGraceMs; }

  static double wall_cap_for(double ms) { return 3 * ms + 1000; }
};

/// An agent's time over a match. A move uses the move limit, then the bank, then grace. The next
/// move repays the grace.
class TimeAccount {
 public:
  explicit TimeAccount(const Limits& limits) : move_ms_(limits.move_ms), bank_ms_(limits.bank_ms) {}

  // What the agent is told.
  [[nodiscard]] int time_ms() const { return static_cast<int>(std::max(0.0, move_ms_ - owed_ms_)); }
  [[nodiscard]] int bank_ms() const { return static_cast<int>(bank_ms_); }

  /// The limit of the next move, with `bonus_ms` more.
  [[nodiscard]] TimeLimit limit(double bonus_ms = 0) const {
    const double whole = move_ms_ + bank_ms_ + bonus_ms;
    return {whole - owed_ms_, TimeLimit::wall_cap_for(whole)};
  }

  void charge(double ms) {
    const double over = std::max(0.0, ms - (move_ms_ - owed_ms_));
    const double drawn = std::min(over, bank_ms_);
    bank_ms_ -= drawn;
    owed_ms_ = std::min(over - drawn, kGraceMs);
  }

  /// For a game that changes the move limit during a match.
  void set_move_ms(double ms) { move_ms_ = ms; }

 private:
  double move_ms_;
  double bank_ms_;
  double owed_ms_ = 0;  ///< Grace that the last move used.
};

/// Works out the time to charge while an agent runs. Its owner calls read() at next_reading() or
/// sooner. It reads no clock itself.
class TurnClock {
 public:
  enum class State : std::uint8_t {
    in_time,
    late,
    starved,  ///< The wall cap passed because the agent got no core. That is the host's fault.
  };

  /// `cores` is the number of cores that the agent may use at no extra cost.
  TurnClock(Instant start, const TimeLimit& limit, int cores,
            double first_reading_ms = Usage().read_again_ms);

  [[nodiscard]] Instant next_reading() const { return next_; }

  /// `usage` was measured just after `now`.
  State read(Instant now, const Usage& usage);

  // These four are as of the last reading.
  [[nodiscard]] double charged_ms() const { return charged_ms_; }
  /// The least that the agent can have used. It is below charged_ms() only if some of the agent's
  /// CPU time may have been missed, so that its waiting could not be taken off.
  [[nodiscard]] double least_ms() const { return least_ms_; }
  [[nodiscard]] double wall_ms() const { return ms_between(start_, last_); }
  /// The wall time, less the time for which the judge itself was not running.
  [[nodiscard]] double watched_ms() const { return wall_ms() - absent_ms_; }

 private:
  TimeLimit limit_;
  int cores_;
  Instant start_;
  Instant last_ = start_;
  Instant next_;
  /// How late the judge's readings were in all, because it was stopped, swapped out or had no core.
  double absent_ms_ = 0;
  double charged_ms_ = 0;
  double least_ms_ = 0;
};

/// Some protocols have no message for "ready". A program that has stopped using the CPU, and is
/// not waiting for a core or a disk, is then taken to be waiting for input.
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
