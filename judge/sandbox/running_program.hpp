// The processes behind a ProcessChannel. linux/ and none/ each implement this.
#pragma once

#include "judge/platform/channel.hpp"
#include "judge/sandbox/launch.hpp"

#include <array>

namespace agon::judge {

struct ProgramOptions {
  int memory_mb = 0;         ///< Near this limit, memory is measured more exactly.
  bool pause = true;         ///< Stop the program outside its turns.
  bool is_timed = true;      ///< Otherwise only its memory is measured.
  bool is_repeated = false;  ///< It may be started many times, so it is worth a template.
};

/// The defaults are those of a system that can measure nothing. The destructor ends every process.
class RunningProgram {
 public:
  virtual ~RunningProgram() = default;

  /// Whether it is set up. It runs only from the first resume() on.
  virtual bool arrived() = 0;
  /// Starts to measure a turn.
  virtual void begin_turn() {}
  virtual void resume() = 0;
  virtual Usage usage() { return {}; }
  /// Pauses it, and returns what it used in the turn.
  virtual Usage end_turn() { return {}; }

  /// As in Channel.
  virtual void set_quick(std::optional<int> /*core*/) {}

  /// How its first process ended, once it has. Throws HostError if the host was the cause.
  virtual std::optional<ExitStatus> exit_status() = 0;
  /// Why the judge itself killed it; empty if it did not.
  [[nodiscard]] virtual std::string kill_reason() const { return {}; }
  /// Throws HostError if the host ended it for lack of memory.
  virtual void throw_if_out_of_memory() {}

  /// Whether bytes are waiting in this pipe to its input.
  virtual bool has_unread_input(int /*descriptor*/) { return false; }
  virtual bool is_machine_busy() { return false; }
  virtual std::map<std::string, std::int64_t> system_limits() { return {}; }
  /// Opens the copies that the launch's writable mounts made, in its order. They outlast the
  /// program, and can be reached by their paths while they are open.
  virtual std::vector<std::pair<Fd, fs::path>> open_folders() { return {}; }
};

/// `streams` become the program's standard input, output and error.
std::unique_ptr<RunningProgram> start_program(EventLoop& loop, const Launch& launch,
                                              ProgramOptions options, std::array<Fd, 3> streams);

}  // namespace agon::judge
