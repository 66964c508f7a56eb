// Measures the CPU time, waiting time and memory of an agent's processes, turn by turn. As in the
// kernel, a task is a process or a thread.
//
// CPU time comes from a kernel counter that children inherit, so it includes processes that lived
// and died unseen. Where the host forbids that counter, it comes from the processes' own clocks. A
// process's clock covers all its threads, ended ones too, so this is complete unless processes come
// and go.
#pragma once

#include "judge/sandbox/linux/process_tree.hpp"
#include "judge/sandbox/linux/supervisor.hpp"

#include <cstdint>
#include <optional>

namespace agon::judge {

/// Whether this user may count the CPU time of a process and all that it starts.
bool can_count_descendants();

class Meter {
 public:
  /// Make it after the program is set up, and before Supervisor::go().
  Meter(Supervisor& supervisor, std::int64_t memory_limit);

  void begin_turn();

  /// What the program has used in this turn so far. With `last`, the turn ends.
  Usage read(bool last);

  /// Ends a turn without a reading, if the last one was only a moment ago. The turn is then charged
  /// its wall time, and any further CPU time shows at the next reading.
  std::optional<Usage> end_turn_unmeasured();
  /// Whether it has used more CPU time than its turns have lasted.
  [[nodiscard]] bool works_between_turns() const { return works_between_turns_; }
  /// All its threads, as they are now.
  std::vector<pid_t> threads();

  /// After the last reading of a turn: whether a timer could end the pause.
  bool has_waking_timer() { return tree_.has_waking_timer(); }

 private:
  struct Totals {
    double counted_ms = 0;
    double clocks_ms = 0;
    std::int64_t process_version = 0;
    int thread_version = 0;
  };

  Totals totals();
  /// How long the judge and init have waited for a core, in all.
  [[nodiscard]] double judge_and_init_waited_ms() const;
  /// Credits the time since `start`, in which threads whose waits are lost may have waited.
  void credit_lost_waits(Instant start, Instant now, int own_runnable);
  /// The bytes in the program's writable folders.
  [[nodiscard]] std::int64_t stored_bytes() const;

  Supervisor* supervisor_;
  std::int64_t memory_limit_;
  std::int64_t stored_at_start_;
  Fd counter_;
  ProcessTree tree_;
  Instant scanned_;
  Instant last_read_;
  double unscanned_ms_ = 0;  ///< The part of the time since the last scan that lay in its turns.
  std::int64_t written_bytes_ = 0;  ///< As of the last scan.
  double judge_and_init_waited_before_ms_ = 0;
  Totals before_;                                   ///< At the end of the last turn.
  std::optional<int> newest_pid_ = kFirstAgentPid;  ///< At the last reading.
  bool has_new_tasks_ = false;                      ///< In this turn.
  double lost_waits_ms_ = 0;                        ///< In this turn.
  Instant credited_until_;                          ///< No moment before this is credited again.
  bool had_competition_ = true;  ///< Whether another program was runnable at the last credit.
  int turns_ = 0;
  Instant turn_began_;
  Instant measured_;               ///< The end of the last turn that had a reading.
  double unmeasured_ms_ = 0;       ///< The wall time of the turns since.
  std::int64_t memory_bytes_ = 0;  ///< At the last reading.
  bool works_between_turns_ = false;
  // Start-up does not count for these two, since runtimes and wrapper scripts do both then.
  bool starts_threads_ = false;
  bool starts_processes_ = false;
};

}  // namespace agon::judge
