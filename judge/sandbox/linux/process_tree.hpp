// Reads /proc for the processes under an agent's init. An ordinary user may read all of it.
#pragma once

#include "judge/platform/channel.hpp"

#include <sys/types.h>

#include <cstdint>
#include <map>

namespace agon::judge {

/// A thread's scheduler statistics. The kernel adds a wait only when it is over.
struct RunQueueTimes {
  double ran_ms = 0;
  double waited_ms = 0;
};

/// Of the calling thread; zeros if the kernel has no such statistics.
RunQueueTimes own_run_queue_times();

/// How many processes the kernel has ended for lack of memory since it started.
std::int64_t out_of_memory_kills();

/// The newest pid in the judge's own namespace, or 0 if the kernel does not tell.
int host_last_pid();

/// The threads of the whole machine that run or wait for a core now, the calling one too.
int host_runnable_threads();
/// Whether other programs keep a core busy. It takes some milliseconds; pause the agents first.
bool is_host_busy();

class ProcessTree {
 public:
  /// `first` is the agent's first process. Its siblings, orphans that came to init, count too.
  /// With `tracks_reaped`, it also notices children that began and ended between two scans.
  ProcessTree(pid_t first, bool tracks_reaped);

  /// Finds the processes and threads anew, and reads their memory.
  void scan();

  /// As of the last scan.
  [[nodiscard]] std::vector<pid_t> threads() const;

  /// The CPU time of every process that a scan has found, up to when it was last seen.
  double cpu_ms();

  /// Numbers that change whenever a scan finds that a process, or any thread, has begun or ended.
  /// The first also changes if a process has reaped a child that no scan saw.
  [[nodiscard]] std::int64_t process_version() const { return process_changes_ + reaped_faults_; }
  [[nodiscard]] int thread_version() const { return thread_changes_; }
  /// Whether a process ignores SIGCHLD, so that its children can end without a trace.
  [[nodiscard]] bool ignores_children() const { return ignores_children_; }

  /// Whether a process has a timer that sends SIGCONT.
  bool has_waking_timer();
  /// How long init has waited for a core, in all.
  [[nodiscard]] double init_waited_ms() const;

  void restart_waits();
  /// Finding `pending_ms` costs more, so it is done only if asked.
  Waits waits(bool with_pending);

  /// The kernel forgets a thread's waits when it ends. This is the earliest moment since which a
  /// thread that has ended since the last call may have waited; Instant::max() if none has ended.
  Instant take_start_of_lost_waits() { return std::exchange(lost_waits_start_, Instant::max()); }

  /// Memory held at the last scan. If that seems to pass `limit`, it is measured again, with shared
  /// pages counted once.
  std::int64_t memory_bytes(std::int64_t limit);

 private:
  struct Process {
    clockid_t clock = 0;
    double cpu_ms = 0;
    pid_t live_thread = 0;  ///< Memory is read through it, since the first thread may have ended.
    std::int64_t bytes = 0;
    std::int64_t page_tables = 0;
    Fd timers;  ///< Stays open for the first process only.
  };

  struct Thread {
    pid_t process = 0;
    RunQueueTimes seen;
    double waited_before_ms = 0;
    Instant sampled;
    Instant waiting_since;  ///< No wait that is still under way began before this.
    Fd statistics;          ///< Stays open for the first few threads only.
  };

  void visit(pid_t pid, std::map<pid_t, Process>& processes, std::map<pid_t, Thread>& threads);
  static void sample(pid_t id, Thread& thread, Instant now);

  pid_t first_;
  pid_t init_;
  bool tracks_reaped_;
  std::map<pid_t, Process> processes_;
  std::map<pid_t, Thread> threads_;
  Instant scanned_ = Clock::now();
  double ended_cpu_ms_ = 0;
  Waits ended_waits_;
  Instant lost_waits_start_ = Instant::max();
  std::int64_t process_changes_ = 0;
  std::int64_t reaped_faults_ = 0;
  int thread_changes_ = 0;
  bool ignores_children_ = false;
  Fd init_statistics_;
};

}  // namespace agon::judge
