#include "judge/platform/places.hpp"
#include "judge/sandbox/meter.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace agon::judge {
namespace {

/// A scan costs as much as an instant move, and in this much of its turns no agent can take much
/// memory. One that is not paused between turns is scanned by the wall clock too.
constexpr double kScanEveryMs = 2;
constexpr double kScanEveryWallMs = 10;

constexpr double kNegligibleMs = 1;

/// A sandbox starts with init and the agent's first process.
constexpr int kFirstBirthMark = 2;

Fd open_cpu_counter(pid_t pid) {
  if (!environment("AGON_NO_PERF").empty()) {
    return {};
  }
  perf_event_attr wanted{};
  wanted.size = sizeof wanted;
  wanted.type = PERF_TYPE_SOFTWARE;
  wanted.config = PERF_COUNT_SW_TASK_CLOCK;
  wanted.inherit = 1;
  // Ordinary users must ask this way. The task clock counts time in the kernel all the same.
  wanted.exclude_kernel = 1;
  wanted.exclude_hv = 1;
  Fd counter(
      static_cast<int>(::syscall(SYS_perf_event_open, &wanted, pid, -1, -1, PERF_FLAG_FD_CLOEXEC)));
  if (!counter && is_exhaustion(errno)) {
    throw HostError("cannot count an agent's CPU time", errno);
  }
  return counter;
}

}  // namespace

bool can_count_descendants() { return static_cast<bool>(open_cpu_counter(0)); }

Meter::Meter(Supervisor& supervisor, std::int64_t memory_limit)
    : supervisor_(&supervisor),
      memory_limit_(memory_limit),
      counter_(open_cpu_counter(supervisor.pid())),
      tree_(supervisor.pid()),
      before_{.clocks_ms = tree_.cpu_ms(), .birth_mark = kFirstBirthMark} {}

Meter::Totals Meter::totals() {
  Totals totals{
      .clocks_ms = tree_.cpu_ms(), .ended = tree_.ended(), .birth_mark = before_.birth_mark};
  if (std::uint64_t nanoseconds = 0;
      counter_ && ::read(counter_.get(), &nanoseconds, sizeof nanoseconds) > 0) {
    totals.counted_ms = static_cast<double>(nanoseconds) / 1e6;
  }
  return totals;
}

void Meter::begin_turn() {
  judge_waited_before_ms_ = own_run_queue_times().waited_ms;
  last_read_ = Clock::now();
  tree_.restart_waits();
}

Usage Meter::read(bool last) {
  const Instant time = Clock::now();
  unscanned_ms_ += ms_between(std::exchange(last_read_, time), time);
  if (unscanned_ms_ >= kScanEveryMs || ms_between(scanned_, time) >= kScanEveryWallMs) {
    tree_.scan();
    scanned_ = time;
    unscanned_ms_ = 0;
  }
  const Waits waits = tree_.waits(/*with_pending=*/!last);
  Totals now = totals();
  const double by_clocks = now.clocks_ms - before_.clocks_ms;
  const double unexplained = now.counted_ms - before_.counted_ms - by_clocks;
  // Asking init costs time, so with a counter it is asked only when the answer matters, and after
  // start-up, when runtimes have made their threads.
  bool steady = false;
  if (!counter_ || unexplained > kNegligibleMs || (last && !std::exchange(started_, true))) {
    now.birth_mark = supervisor_->birth_mark();
    steady = now.birth_mark && now.birth_mark == before_.birth_mark && now.ended == before_.ended;
  }
  // The counter runs on while a hypervisor has the core, and the clocks do not. With no process
  // unseen, that is all that can part them.
  const double surplus = std::max(0.0, unexplained);
  Usage usage{.cpu_ms = by_clocks + (steady ? 0 : surplus),
              .cpu_is_complete = counter_ || steady,
              .waits = waits,
              .judge_waited_ms = own_run_queue_times().waited_ms - judge_waited_before_ms_,
              .memory_bytes = tree_.memory_bytes(memory_limit_)};
  usage.waits.total_ms += steady ? surplus : 0;
  usage.waits.longest_ms += steady ? surplus : 0;
  if (last) {
    // Whatever was born before the new mark must be known from here on.
    if (now.birth_mark != before_.birth_mark) {
      tree_.scan();
      now.clocks_ms = tree_.cpu_ms();
      now.ended = tree_.ended();
    }
    before_ = now;
  }
  return usage;
}

}  // namespace agon::judge
