#include "judge/sandbox/copy_tree.hpp"
#include "judge/sandbox/init/init.hpp"
#include "judge/sandbox/init/messages.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace agon::judge::init {
namespace {

void send_report(Report::Kind kind, int value, Report report = {}) {
  report.kind = kind;
  report.value = value;
  ::send(kControlFd, &report, sizeof report, MSG_NOSIGNAL);
}

/// Fills a writable folder, and lets the judge see it. `words` are COPYING, FROM and TO.
void fill_folder(char** words) {
  try {
    copy_tree(words[1], words[2], static_cast<Copying>(std::strtol(words[0], nullptr, 10)));
  } catch (const std::filesystem::filesystem_error& error) {
    errno = error.code().value();
    fail();
  }
  const int folder = ::open(words[2], O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (!Envelope().send(kFoldersFd, {&folder, 1})) {
    fail();
  }
  ::close(folder);
}

/// Waits for the judge's "go", and installs the filter that comes with it.
void await_go() {
  static std::array<sock_filter, BPF_MAXINSNS> program;
  char go = 0;
  std::array<iovec, 2> parts{{{&go, 1}, {program.data(), sizeof program}}};
  const ssize_t size = ::readv(kControlFd, parts.data(), parts.size());
  if (size <= 0) {
    ::_exit(1);
  }
  const sock_fprog filter{static_cast<unsigned short>((size - 1) / sizeof(sock_filter)),
                          program.data()};
  if (filter.len > 0 && (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
                         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)) {
    fail();
  }
}

/// The control socket stays open until the agent is executed, for reporting that this failed.
void close_other_descriptors() {
  constexpr long kCloseRange = 436;  // On every architecture, from Linux 5.9.
  if (::syscall(kCloseRange, kControlFd + 1, ~0U, 0) != 0 ||
      ::fcntl(kControlFd, F_SETFD, FD_CLOEXEC) != 0) {
    fail();
  }
}

void become_agent(const char* folder, rlim_t max_processes) {
  sigset_t none;
  ::sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  // Inside a user namespace the count is this sandbox's alone.
  const rlimit processes{max_processes, max_processes};
  const rlimit no_core{0, 0};
  if (::setpgid(0, 0) != 0 || ::prctl(PR_SET_DUMPABLE, 1) != 0 || ::chdir(folder) != 0 ||
      (max_processes > 0 &&
       (::setrlimit(RLIMIT_NPROC, &processes) != 0 || ::setrlimit(RLIMIT_CORE, &no_core) != 0))) {
    fail();
  }
  Report started{};
  if (max_processes > 0) {
    std::ranges::transform(kResourceLimits, started.limits.begin(), apply);
  } else {
    // Outside the sandbox only the stack is set. The other limits are the user's own choice.
    apply(kResourceLimits[0]);
  }
  ::send(kFoldersFd, "", 1, MSG_NOSIGNAL);
  send_report(Report::Kind::started, 0, started);
  await_go();
  for (int stream = 0; stream < 3; ++stream) {
    ::dup2(kAgentStdinFd + stream, stream);
  }
  close_other_descriptors();
}

int last_pid() {
  std::array<char, 128> text{};
  const int file = ::open("/proc/loadavg", O_RDONLY | O_CLOEXEC);
  const char* word =
      ::read(file, text.data(), text.size() - 1) > 0 ? std::strrchr(text.data(), ' ') : nullptr;
  ::close(file);
  return word != nullptr ? static_cast<int>(std::strtol(word, nullptr, 10)) : -1;
}

/// Reaps the processes that have ended, and tells whether the agent is one. That one stays a
/// zombie, so that its pid, which the judge signals, cannot pass to another process.
bool reap(pid_t agent) {
  siginfo_t ended{};
  while (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0) {
    if (ended.si_pid == agent) {
      send_report(Report::Kind::exited,
                  ended.si_code == CLD_EXITED ? W_EXITCODE(ended.si_status, 0) : ended.si_status);
      return true;
    }
    ::waitpid(ended.si_pid, nullptr, 0);
    ended.si_pid = 0;
  }
  return false;
}

void carry_out(Order order) {
  // For process 1 of a sandbox, -1 means all the other processes in that sandbox.
  if (order != Order::ask && ::getpid() == 1) {
    const int other = order == Order::pause ? SIGSTOP : SIGKILL;
    ::kill(-1, order == Order::resume ? SIGCONT : other);
  }
  if (order != Order::resume) {
    send_report(Report::Kind::last_pid, last_pid());
  }
}

/// Returns when the judge has gone.
void supervise(pid_t agent, int child_signals) {
  std::array<pollfd, 2> watched{{{kControlFd, POLLIN, 0}, {child_signals, POLLIN, 0}}};
  if (reap(agent)) {
    watched[1].fd = -1;
  }
  // A process that is just sending SIGCONT can wake others that were stopped before it. So a pause
  // is repeated, ever more rarely. Once all are stopped at the same moment, they stay so. Several
  // signals in a row stop a process that was just woken before it can wake the others in turn.
  constexpr int kStopsInARow = 4;
  constexpr int kLongestRepeatMs = 256;
  int repeat_ms = -1;
  for (int ready = 0;
       (ready = ::poll(watched.data(), watched.size(), repeat_ms)) >= 0 || errno == EINTR;) {
    if (ready == 0) {
      for (int sent = 0; sent < kStopsInARow; ++sent) {
        ::kill(-1, SIGSTOP);
      }
      repeat_ms = std::min(2 * repeat_ms, kLongestRepeatMs);
    }
    signalfd_siginfo signal{};
    if (watched[1].revents != 0 && ::read(child_signals, &signal, sizeof signal) > 0 &&
        reap(agent)) {
      watched[1].fd = -1;
    }
    if (Order order = Order::ask; watched[0].revents != 0) {
      if (::read(kControlFd, &order, 1) <= 0) {
        return;
      }
      carry_out(order);
      if (order != Order::ask) {
        repeat_ms = order == Order::pause && ::getpid() == 1 ? 1 : -1;
      }
    }
  }
}

/// Outside a sandbox nothing dies with init. Orphans come to it, so it kills children until none is
/// left.
void kill_descendants(pid_t agent) {
  ::kill(-agent, SIGKILL);
  do {
    std::array<char, 4096> text{};
    const int file = ::open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    const ssize_t size = ::read(file, text.data(), text.size() - 1);
    ::close(file);
    if (size < 0) {
      return;
    }
    // Each pid is followed by a space; one without was cut short.
    char* end = text.data();
    for (long child = std::strtol(end, &end, 10); child > 0 && *end == ' ';
         child = std::strtol(end, &end, 10)) {
      ::kill(static_cast<pid_t>(child), SIGKILL);
    }
  } while (::wait(nullptr) > 0);
}

}  // namespace

void fail(Report::Kind kind) {
  send_report(kind, errno);
  ::_exit(1);
}

void execute_agent(char** command) {
  ::execvp(command[0], command);
  if (errno == ENOMEM || errno == EAGAIN || errno == EMFILE || errno == ENFILE) {
    fail();
  }
  std::fprintf(stderr, "cannot run %s: %s\n", command[0],
               std::generic_category().message(errno).c_str());
  ::_exit(127);
}

char** run(char** arguments) {
  // The agent may not look into init, and Ctrl-C at the terminal may not end it before its work.
  ::prctl(PR_SET_DUMPABLE, 0);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::setsid();
  sigset_t signals;
  ::sigfillset(&signals);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  struct sigaction quiet{};
  quiet.sa_flags = SA_NOCLDSTOP;
  ::sigaction(SIGCHLD, &quiet, nullptr);
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  const int child_signals = ::signalfd(-1, &signals, SFD_CLOEXEC);
  char** word = arguments + 2;
  for (; std::string_view(*word) != "--"; word += 3) {
    fill_folder(word);
  }
  std::array<int, 2> executed{};
  const pid_t agent = child_signals < 0 || ::pipe2(executed.data(), O_CLOEXEC) != 0 ? -1 : ::fork();
  if (agent < 0) {
    fail();
  }
  if (agent == 0) {
    become_agent(arguments[0], std::strtoul(arguments[1], nullptr, 10));
    return word + 1;
  }
  for (int stream = kAgentStdinFd; stream <= kFoldersFd; ++stream) {
    ::close(stream);
  }
  ::close(executed[1]);
  // Until the child has closed that pipe, what the judge sends is for the child. It may get paused
  // before that, so the judge's end is watched as well.
  std::array<pollfd, 2> watched{{{kControlFd, POLLRDHUP, 0}, {executed[0], POLLIN, 0}}};
  ::poll(watched.data(), watched.size(), -1);
  supervise(agent, child_signals);
  if (::getpid() != 1) {
    kill_descendants(agent);
  } else {
    // The judge goes on as soon as the control socket closes, and all must be gone by then.
    ::kill(-1, SIGKILL);
    while (::wait(nullptr) > 0) {
    }
  }
  ::_exit(0);
}

}  // namespace agon::judge::init
