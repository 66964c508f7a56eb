// The judge's handle on one program that runs under agon-init.
#pragma once

#include "judge/host/event_loop.hpp"
#include "judge/host/process.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/launch.hpp"

#include <array>
#include <optional>

namespace agon {

/// Whatever is wrong with the set-up is a HostError. When this object goes, so has every process.
class Supervisor {
 public:
  /// Begins the set-up. `streams` become the program's standard input, output and error.
  Supervisor(EventLoop& loop, const Launch& launch, std::array<int, 3> streams);
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// Takes in init's reports, waiting up to `wait_ms` for one.
  void update(int wait_ms = 0);

  /// The program's process, which also leads its group; 0 until the set-up is done.
  [[nodiscard]] pid_t pid() const { return pid_; }

  /// Lets the program execute. It has used no time before.
  void go();

  /// Sends a signal to all its processes.
  void signal(int number) const;

  /// The wait status of its first process, once that has ended.
  [[nodiscard]] std::optional<int> exit_status() const { return exit_status_; }

  /// A number that changes whenever a process or thread is born in the sandbox; nothing outside
  /// one.
  std::optional<int> birth_mark();

 private:
  bool receive();
  [[noreturn]] void fail(const std::string& cause) const;

  bool sandboxed_;
  Instant launched_ = Clock::now();
  Child child_;
  Fd setup_errors_;
  std::optional<Stream> control_;
  pid_t pid_ = 0;
  std::optional<int> exit_status_;
  std::optional<int> last_pid_;
};

}  // namespace agon
