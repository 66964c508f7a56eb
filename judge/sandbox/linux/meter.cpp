#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/linux/meter.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <random>

namespace agon::judge {
namespace {

/// A scan costs as much as an instant move, so the processes are scanned only once in this much
/// turn time. No agent can allocate much memory meanwhile.
constexpr double kScanEveryMs = 2;
/// They are also scanned once in this much wall time, for an agent that is not paused.
constexpr double kScanEveryWallMs = 10;

/// More CPU time between turns than a program needs to get back to reading its input.
constexpr double kBetweenTurnsMs = 0.5;

Fd open_cpu_counter(pid_t pid) {
  if (!environment("AGON_NO_PERF").empty()) {
    return {};
  }
  perf_event_attr wanted{};
  wanted.size = sizeof wanted;
  wanted.type = PERF_TYPE_SOFTWARE;
  wanted.config = PERF_COUNT_SW_TASK_CLOCK;
  wanted.inherit = 1;
  // Ordinary users must set these two. The task clock counts time in the kernel all the same.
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

bool can_count_descendants() {
  static const bool can = static_cast<bool>(open_cpu_counter(0));
  return can;
}

Meter::Meter(Supervisor& supervisor, std::int64_t memory_limit)
    : supervisor_(&supervisor),
      memory_limit_(memory_limit),
      stored_at_start_(stored_bytes()),
      counter_(open_cpu_counter(supervisor.pid())),
      tree_(supervisor.pid(), /*tracks_reaped=*/!counter_),
      before_(totals()) {}

Meter::Totals Meter::totals() {
  Totals totals{.clocks_ms = tree_.cpu_ms(),
                .process_version = tree_.process_version(),
                .thread_version = tree_.thread_version()};
  if (std::uint64_t nanoseconds = 0;
      counter_ && ::read(counter_.get(), &nanoseconds, sizeof nanoseconds) > 0) {
    totals.counted_ms = static_cast<double>(nanoseconds) / 1e6;
  }
  return totals;
}

double Meter::judge_and_init_waited_ms() const {
  // Init takes part in resuming only an agent that has several processes or threads.
  return own_run_queue_times().waited_ms +
         (supervisor_->has_children() ? tree_.init_waited_ms() : 0);
}

std::int64_t Meter::stored_bytes() const {
  std::int64_t bytes = 0;
  for (const Fd& folder : supervisor_->folders()) {
    bytes += disk_use(folder).bytes;
  }
  return bytes;
}

std::optional<Usage> Meter::end_turn_unmeasured() {
  const Instant now = Clock::now();
  if (ms_between(measured_, now) >= kScanEveryMs) {
    return std::nullopt;
  }
  unmeasured_ms_ += ms_between(turn_began_, now);
  return Usage{.cpu_is_complete = true, .memory_bytes = memory_bytes_};
}

std::vector<pid_t> Meter::threads() {
  tree_.scan();
  return tree_.threads();
}

void Meter::begin_turn() {
  turn_began_ = Clock::now();
  if (unmeasured_ms_ > 0 && ms_between(measured_, turn_began_) < kScanEveryMs) {
    return;  // The counts from a moment ago serve.
  }
  judge_and_init_waited_before_ms_ = judge_and_init_waited_ms();
  credited_until_ = last_read_ = Clock::now();
  has_new_tasks_ = false;
  had_competition_ = true;
  lost_waits_ms_ = 0;
  tree_.restart_waits();
}

void Meter::credit_lost_waits(Instant start, Instant now, int own_runnable) {
  if (start == Instant::max()) {
    return;
  }
  // If nothing else wants a core, the threads can have waited only for each other.
  const bool has_competition = host_runnable_threads() > own_runnable + 1;
  if (std::exchange(had_competition_, has_competition) || has_competition) {
    lost_waits_ms_ += ms_between(std::max(start, credited_until_), now);
  }
  credited_until_ = now;
}

Usage Meter::read(bool last) {
  const std::optional<int> newest_pid = supervisor_->newest_pid();
  const bool sees_new_tasks = newest_pid && newest_pid != newest_pid_;
  newest_pid_ = newest_pid;
  has_new_tasks_ |= sees_new_tasks;
  const Instant time = Clock::now();
  const Instant previous = std::exchange(last_read_, time);
  unscanned_ms_ += ms_between(previous, time);
  if (sees_new_tasks || unscanned_ms_ >= kScanEveryMs ||
      ms_between(scanned_, time) >= kScanEveryWallMs) {
    tree_.scan();
    written_bytes_ = std::max<std::int64_t>(0, stored_bytes() - stored_at_start_);
    scanned_ = time;
    unscanned_ms_ = 0;
  }
  const Waits waits = tree_.waits(/*with_pending=*/!last);
  // A thread may also have begun and ended between two readings.
  credit_lost_waits(
      std::min(tree_.take_start_of_lost_waits(), sees_new_tasks ? previous : Instant::max()), time,
      waits.runnable);
  const Totals now = totals();
  const bool processes_changed = now.process_version != before_.process_version;
  const bool may_have_new_tasks = has_new_tasks_ || !newest_pid;
  const bool may_miss_processes =
      processes_changed || (may_have_new_tasks && (starts_processes_ || tree_.ignores_children()));
  if (turns_ > 0) {
    starts_processes_ |= processes_changed;
    starts_threads_ |= has_new_tasks_ || now.thread_version != before_.thread_version;
  }
  // The counter keeps running while a hypervisor has the core, and the clocks stop. If no process
  // was missed, that is the only cause of a difference, so the difference counts as waiting.
  const bool steady = !may_have_new_tasks && !processes_changed;
  const double by_clocks = now.clocks_ms - before_.clocks_ms;
  const double surplus = std::max(0.0, now.counted_ms - before_.counted_ms - by_clocks);
  Usage usage{.cpu_ms = std::max(0.0, by_clocks + (steady ? 0 : surplus) - unmeasured_ms_),
              .cpu_is_complete = counter_ || !may_miss_processes,
              .waits = waits,
              .judge_waited_ms = judge_and_init_waited_ms() - judge_and_init_waited_before_ms_,
              .memory_bytes = tree_.memory_bytes(memory_limit_ - written_bytes_) + written_bytes_};
  usage.waits.total_ms += lost_waits_ms_ + (steady ? surplus : 0);
  usage.waits.longest_ms += steady ? surplus : 0;
  if (starts_threads_ || (last && has_new_tasks_ && !counter_)) {
    // At random times, so that short-lived processes cannot be timed to fall between the readings.
    thread_local std::minstd_rand random(std::random_device{}());
    usage.read_again_ms = std::uniform_real_distribution(1.0, 5.0)(random);
  }
  memory_bytes_ = usage.memory_bytes;
  if (last) {
    works_between_turns_ |=
        turns_ > 0 && usage.cpu_ms > ms_between(turn_began_, time) + kBetweenTurnsMs;
    measured_ = time;
    unmeasured_ms_ = 0;
    before_ = now;
    ++turns_;
  }
  return usage;
}

}  // namespace agon::judge
