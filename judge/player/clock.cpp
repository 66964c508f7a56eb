#include "judge/player/clock.hpp"

namespace agon::judge {
namespace {

constexpr double kMinIntervalMs = 1;
constexpr double kMaxIntervalMs = 10;

/// A reading this much behind its time is still ordinary timer slack.
constexpr double kSlackMs = 2;

Instant schedule(Instant now, double left_ms) {
  return after_ms(now, std::clamp(left_ms, kMinIntervalMs, kMaxIntervalMs));
}

}  // namespace

TurnClock::TurnClock(Instant start, const TimeLimit& limit, int cores)
    : limit_(limit), cores_(cores), start_(start), next_(schedule(start, limit.budget_ms())) {}

TurnClock::State TurnClock::read(Instant now, const Usage& usage) {
  last_ = now;
  absent_ms_ += std::max(0.0, ms_between(next_, now) - kSlackMs);
  double judge_ms = absent_ms_;
  double agent_ms = 0;
  if (usage.cpu_is_complete) {
    judge_ms = std::max(judge_ms, usage.judge_waited_ms);
    agent_ms = usage.waits.total_ms + usage.waits.pending_ms;
  }
  charged_ms_ = std::max(wall_ms() - judge_ms - agent_ms, usage.cpu_ms / cores_);
  next_ = schedule(now, limit_.budget_ms() - charged_ms_);
  if (charged_ms_ > limit_.budget_ms()) {
    return State::late;
  }
  if (wall_ms() <= limit_.wall_cap_ms) {
    return State::in_time;
  }
  // Many threads can run up a long total wait by crowding each other; one thread's wait is real.
  return usage.waits.longest_ms + judge_ms >= wall_ms() / 3 ? State::starved : State::late;
}

}  // namespace agon::judge
