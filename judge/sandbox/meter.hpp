// What an agent's processes use, turn by turn.
//
// CPU time comes from a kernel counter that children inherit, so it includes processes that lived
// and died unseen. Where the host forbids that counter, it comes from the processes' own clocks,
// and is complete only for a turn in which no process or thread was born or ended.
#pragma once

#include "judge/sandbox/process_tree.hpp"
#include "judge/sandbox/supervisor.hpp"

#include <cstdint>
#include <optional>

namespace agon::judge {

/// Whether this user may count the CPU time of a process and all that it starts.
bool can_count_descendants();

class Meter {
 public:
  /// The program is set up, and has not had its "go".
  Meter(Supervisor& supervisor, std::int64_t memory_limit);

  void begin_turn();

  /// `last` ends the turn.
  Usage read(bool last);

 private:
  struct Totals {
    double counted_ms = 0;
    double clocks_ms = 0;
    int ended = 0;
    std::optional<int> birth_mark;
  };

  Totals totals();

  Supervisor* supervisor_;
  std::int64_t memory_limit_;
  Fd counter_;
  ProcessTree tree_;
  Instant scanned_;
  Instant last_read_;
  double unscanned_ms_ = 0;  ///< The part of the time since the last scan that lay in its turns.
  double judge_waited_before_ms_ = 0;
  Totals before_;
  bool started_ = false;
};

}  // namespace agon::judge
