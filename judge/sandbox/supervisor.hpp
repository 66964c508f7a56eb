// The judge's handle on one program that runs under agon-init.
#pragma once

#include "judge/platform/process.hpp"
#include "judge/sandbox/launch.hpp"

#include <array>

namespace agon::judge {

/// Whatever is wrong with the set-up is a HostError. The destructor ends every process.
class Supervisor {
 public:
  /// Begins the set-up. `streams` become the program's standard input, output and error.
  Supervisor(EventLoop& loop, const Launch& launch, std::array<int, 3> streams);
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// Handles the reports that have arrived from init.
  void update();

  /// The program's first process, which also leads its group; 0 until the set-up is done.
  [[nodiscard]] int pid() const { return pid_; }
  /// Lets the program execute. It has used no time before.
  void go();
  /// Sends a signal to all its processes.
  void signal(int number) const;
  /// How its first process ended, once it has.
  [[nodiscard]] std::optional<ExitStatus> exit_status() const { return exit_status_; }

  /// A number that changes whenever a process or thread starts in the sandbox; nothing outside one.
  std::optional<int> birth_mark();

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  EventLoop* loop_;
  bool sandboxed_;
  Instant launched_ = Clock::now();
  std::optional<Child> child_;
  Fd setup_errors_;
  int control_fd_ = -1;
  std::unique_ptr<Stream> control_;
  int pid_ = 0;
  std::optional<ExitStatus> exit_status_;
  std::optional<int> last_pid_;
};

}  // namespace agon::judge
