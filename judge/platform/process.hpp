// Child processes, on Boost.Process.
#pragma once

#include "judge/platform/event_loop.hpp"

#include <map>

namespace agon::judge {

using Command = std::vector<std::string>;

struct ExitStatus {
  int code = 0;
  int signal = 0;  ///< The signal that killed the process; 0 if it exited.

  [[nodiscard]] bool is_success() const { return code == 0 && signal == 0; }
  /// "exited with status 1", or "was killed by signal 11 (SIGSEGV)".
  [[nodiscard]] std::string text() const;
  /// Whether a person, a batch system or the kernel seems to have ended it.
  [[nodiscard]] bool was_ended_from_outside() const;
  /// From what the system reports when a process has ended.
  static ExitStatus from_wait_status(int status);
};

struct Pipe {
  Fd read;
  Fd write;
};

enum class JudgesEnd : std::uint8_t { read, write };

/// Only the judge's end can become a Stream. The other is for a child.
Pipe make_pipe(JudgesEnd end = JudgesEnd::read);

struct ChildOptions {
  std::map<std::string, std::string> variables;
  bool inherits_variables = true;  ///< It gets the judge's own too.
  /// If it is not empty, the child starts there, and the command's first word may be a name on the
  /// child's PATH. All processes that it starts then end with kill(), and with the judge.
  fs::path folder;
};

/// A child process. The destructor waits for it, so its owner must first make it end.
class Child {
 public:
  /// Starts `command`, whose first word is a path. The child gets `descriptors[i]` as its
  /// descriptor i, and no others. On Windows there are exactly three.
  Child(EventLoop& loop, Command command, const std::vector<int>& descriptors,
        const ChildOptions& options = {});
  ~Child();

  [[nodiscard]] int pid() const;
  void kill();
  /// Nothing until the loop has seen it end.
  [[nodiscard]] std::optional<ExitStatus> status() const { return status_; }
  ExitStatus wait();

 private:
  EventLoop* loop_;
  std::optional<ExitStatus> status_;
  struct State;  ///< What differs between systems.
  std::unique_ptr<State> state_;
};

struct Captured {
  ExitStatus status;
  std::string out;
  std::string err;
};

/// Runs a trusted program to its end. A first word without a slash is looked for on the PATH.
Captured capture(Command command);

/// Turns this process into `command`, whose first word is a path. Windows cannot, and throws
/// InputError.
[[noreturn]] void replace_process(Command command);

/// Call this first in main(). It makes a closed pipe, and a file at its size limit, errors that the
/// judge can report instead of signals that end it.
void set_up_process();

/// `word`, quoted if the shell needs that.
std::string shell_quote(const std::string& word);
std::string shell_line(const Command& command);

}  // namespace agon::judge
