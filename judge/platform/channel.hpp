// A byte channel to a program, with the measurements that are needed to time it. The kinds are a
// process (sandbox/process_channel.hpp), TCP (player/tcp_channel.hpp) and a person's browser.
#pragma once

#include "judge/platform/process.hpp"

namespace agon::judge {

/// This many reads empty the largest pipe. The judge stops there, in case a program keeps writing.
inline constexpr int kDrainReads = 17;

/// How long a program's threads have waited for a core in this turn.
struct Waits {
  double total_ms = 0;
  double longest_ms = 0;  ///< Of any one thread.
  double pending_ms = 0;  ///< An upper bound for the waits that have not ended yet.
  bool on_disk = false;   ///< Whether a thread is waiting for a disk; found with `pending_ms`.
  int runnable = 0;       ///< Its threads that run or wait for a core; found with `pending_ms`.
};

/// What a program has used in this turn. All is zero where the judge cannot measure it.
struct Usage {
  double cpu_ms = 0;  ///< Since the end of the last turn, so with whatever it used while paused.
  bool cpu_is_complete = false;  ///< Whether no process or thread can have been missed.
  Waits waits;
  double judge_waited_ms = 0;  ///< How long the judge's own thread has waited for a core.
  std::int64_t memory_bytes = 0;
  double read_again_ms = 10;  ///< The next reading should come within this time.
};

/// No call waits: the caller waits on the EventLoop, and asks again. The defaults are those of a
/// channel that carries no bytes and measures nothing.
class Channel {
 public:
  struct Ending {
    std::string text;  ///< What the program did, as in "exited with status 1".
    /// The program reported no error: it exited with status 0, or only closed a stream.
    bool is_clean = false;
  };

  virtual ~Channel() = default;

  /// Whether the program is there: its sandbox is set up, or it has connected. Call nothing else
  /// before this is true.
  virtual bool arrived() = 0;

  /// Sends `bytes` and lets the program run.
  virtual void begin_turn(std::string_view /*bytes*/) {}
  virtual Usage usage() { return {}; }
  /// Pauses the program, and returns what it used in the turn.
  virtual Usage end_turn() { return {}; }
  /// For a match whose moves take less time than pausing and measuring do. While `core` is set, the
  /// program runs on that core, and its turns may end without a pause. Time that it uses between
  /// turns is charged to a later turn. Without a core, it is paused and measured as usual again.
  virtual void set_quick(std::optional<int> /*core*/) {}
  /// Whether all that was sent has left the judge.
  virtual bool is_flushed() { return true; }

  // These take what has arrived on the program's standard output and standard error.
  virtual std::string read() { return {}; }
  virtual std::string read_errors() { return {}; }

  /// Whether the program has exited or closed a stream. Some of its bytes may still be unread.
  virtual bool hung_up() { return false; }
  /// After hung_up(): how it ended. Finding out can take a moment, and until then this returns
  /// nothing. Throws HostError if the host was the cause.
  virtual std::optional<Ending> ending() { return Ending{"disconnected"}; }

  /// Whether other programs are competing for the cores. Ask only while the program is paused.
  virtual bool is_machine_busy() { return false; }
  /// The operating system's limits on the program, by name, for the log.
  virtual std::map<std::string, std::int64_t> system_limits() { return {}; }

  /// Ends the program's input, and returns whether it has finished. May be called repeatedly.
  virtual bool close() { return true; }
};

}  // namespace agon::judge
