#include "judge/host/places.hpp"
#include "judge/sandbox/meter.hpp"

#include <agon/protocol/errors.hpp>

#include <linux/perf_event.h>
#include <sys/syscall.h>

namespace agon {
namespace {

/// A scan costs as much as an instant move, and in this time no agent can take much memory.
constexpr double kScanEveryMs = 2;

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
  Totals totals{.clocks_ms = tree_.cpu_ms(), .ended = tree_.ended()};
  if (std::uint64_t nanoseconds = 0;
      counter_ && ::read(counter_.get(), &nanoseconds, sizeof nanoseconds) > 0) {
    totals.counted_ms = static_cast<double>(nanoseconds) / 1e6;
  } else {
    totals.birth_mark = supervisor_->birth_mark();
  }
  return totals;
}

Usage Meter::read(bool last) {
  if (const Instant now = Clock::now(); ms_between(scanned_, now) >= kScanEveryMs) {
    tree_.scan();
    scanned_ = now;
  }
  const ProcessTree::Waits waits = tree_.waits(/*with_pending=*/!last);
  const Totals now = totals();
  const bool steady =
      now.birth_mark && now.birth_mark == before_.birth_mark && now.ended == before_.ended;
  // The larger total, since either way of counting can miss a process that the other sees.
  const auto best = [](const Totals& each) { return std::max(each.counted_ms, each.clocks_ms); };
  const Usage usage{.cpu_ms = best(now) - best(before_),
                    .cpu_is_complete = counter_ || steady,
                    .waits = waits,
                    .memory_bytes = tree_.memory_bytes(memory_limit_)};
  if (last) {
    before_ = now;
  }
  return usage;
}

}  // namespace agon
