// The judge's handle on one program that runs under agon-init.
#pragma once

#include "judge/platform/process.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/linux/template.hpp"

#include <array>

namespace agon::judge {

/// Inside a sandbox, init has the pid 1, and the agent's first process has this one.
inline constexpr int kFirstAgentPid = 2;

/// Whatever is wrong with the set-up is a HostError. The destructor ends every process.
class Supervisor {
 public:
  /// Begins the set-up. `streams` become the program's standard input, output and error.
  Supervisor(EventLoop& loop, const Launch& launch, std::array<Fd, 3> streams, bool wants_template);
  ~Supervisor();

  /// Handles the reports that have arrived from init.
  void update();

  /// The program's first process, which also leads its group; 0 until the set-up is done.
  [[nodiscard]] int pid() const { return pid_; }
  /// Lets the program execute. It has used no time before.
  void go();
  /// Stops all its processes. Outside a sandbox, that is those of its process group.
  void pause();
  void resume();
  /// Kills all its processes, and leaves init to report that.
  void kill();
  /// Whether it had started a process or a thread by its last pause, in a sandbox.
  [[nodiscard]] bool has_children() const { return has_children_; }
  /// How its first process ended, once it has.
  [[nodiscard]] std::optional<ExitStatus> exit_status() const { return exit_status_; }

  /// The newest pid inside the sandbox, which changes whenever a process or a thread starts there.
  /// Nothing without a sandbox.
  std::optional<int> newest_pid();

  /// The copies that the launch's writable mounts made, in its order. They outlast the program.
  [[nodiscard]] const std::vector<Fd>& folders() const { return folders_; }
  /// The resource limits in force in the sandbox, by name. One that is left out is unlimited.
  [[nodiscard]] const std::map<std::string, std::int64_t>& limits() const { return limits_; }

 private:
  [[noreturn]] void fail(const std::string& cause) const;
  /// Starts init: as a fork of `template_` if there is one, and else as a new process.
  void start();
  void start_without_template();
  void on_started(const init::Report& report);
  void signal(int number) const;
  void order(init::Order order);

  EventLoop* loop_;
  bool sandboxed_;
  // These two are needed until the set-up is done, in case the template fails.
  std::optional<Launch> launch_;
  std::array<Fd, 3> streams_;
  std::unique_ptr<Template> template_;
  Instant launched_ = Clock::now();
  std::optional<Child> child_;
  Fd setup_errors_;
  int control_fd_ = -1;
  std::unique_ptr<Stream> control_;
  int pid_ = 0;
  std::optional<ExitStatus> exit_status_;
  Fd folder_socket_;
  std::vector<Fd> folders_;
  std::map<std::string, std::int64_t> limits_;
  std::optional<int> last_pid_;
  int host_last_pid_ = 0;  ///< As read just before init reported `last_pid_`.
  bool has_children_ = false;
};

}  // namespace agon::judge
