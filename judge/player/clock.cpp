#include "judge/player/clock.hpp"

namespace agon::judge {
namespace {

constexpr double kMinIntervalMs = 1;

/// A reading this much behind its time is still ordinary timer slack.
constexpr double kSlackMs = 2;

Instant schedule(Instant now, double left_ms, double longest_ms) {
  return after_ms(now, std::clamp(left_ms, kMinIntervalMs, longest_ms));
}

}  // namespace

TurnClock::TurnClock(Instant start, const TimeLimit& limit, int cores, double first_reading_ms)
    : limit_(limit),
      cores_(cores),
      start_(start),
      next_(schedule(start, limit.budget_ms(), first_reading_ms)) {}

TurnClock::State TurnClock::read(Instant now, const Usage& usage) {
  last_ = now;
  absent_ms_ += std::max(0.0, ms_between(next_, now) - kSlackMs);
  const double judge_ms = std::max(absent_ms_, usage.judge_waited_ms);
  const double agent_ms = usage.waits.total_ms + usage.waits.pending_ms;
  least_ms_ = std::max(wall_ms() - judge_ms - agent_ms, usage.cpu_ms / cores_);
  charged_ms_ = usage.cpu_is_complete ? least_ms_ : std::max(wall_ms() - absent_ms_, least_ms_);
  next_ = schedule(now, limit_.budget_ms() - least_ms_, usage.read_again_ms);
  if (least_ms_ > limit_.budget_ms()) {
    return State::late;
  }
  if (wall_ms() <= limit_.wall_cap_ms) {
    return State::in_time;
  }
  // Many threads can run up a long total wait by crowding each other; one thread's wait is real.
  return usage.waits.longest_ms + judge_ms >= wall_ms() / 3 ? State::starved : State::late;
}

}  // namespace agon::judge
