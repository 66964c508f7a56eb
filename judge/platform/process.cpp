#include "judge/platform/asio.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

// Boost.Process 1.81 forgets to include the first two.
// clang-format off
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/process/v2/process.hpp>
// clang-format on

namespace agon::judge {
namespace {

/// A launcher on posix_spawn, which runs none of the judge's code in the child. The launchers of
/// Boost.Process fork, and after a fork even allocating can deadlock on another thread's lock.
class Spawner {
 public:
  Spawner() {
    ::posix_spawn_file_actions_init(&actions_);
    ::posix_spawnattr_init(&attributes_);
  }
  ~Spawner() {
    ::posix_spawnattr_destroy(&attributes_);
    ::posix_spawn_file_actions_destroy(&actions_);
  }
  Spawner(const Spawner&) = delete;
  Spawner& operator=(const Spawner&) = delete;

  /// Returns an error number, or 0.
  int spawn(pid_t& pid, char* const* words, const std::vector<int>& descriptors,
            char* const* variables) {
    // Numbered above every target, so that dup2 overwrites none of them.
    std::vector<Fd> copies;
    const auto count = static_cast<int>(descriptors.size());
    for (int target = 0; target < count; ++target) {
      const Fd& copy = copies.emplace_back(::fcntl(descriptors[target], F_DUPFD_CLOEXEC, count));
      const int error =
          copy ? ::posix_spawn_file_actions_adddup2(&actions_, copy.get(), target) : errno;
      if (error != 0) {
        return error;
      }
    }
    if (const int error = ::posix_spawn_file_actions_addclosefrom_np(&actions_, std::max(count, 3));
        error != 0) {
      return error;
    }
    // The judge ignores these, and that would be inherited.
    sigset_t restored;
    ::sigemptyset(&restored);
    ::sigaddset(&restored, SIGPIPE);
    ::sigaddset(&restored, SIGXFSZ);
    ::posix_spawnattr_setsigdefault(&attributes_, &restored);
    ::posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGDEF);
    return ::posix_spawn(&pid, words[0], &actions_, &attributes_, words, variables);
  }

 private:
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
};

/// The list that exec takes.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

std::string ExitStatus::text() const {
  if (signal == 0) {
    return fmt::format("exited with status {}", code);
  }
  const char* name = ::sigabbrev_np(signal);
  return fmt::format("was killed by signal {}{}", signal,
                     name != nullptr ? fmt::format(" (SIG{})", name) : "");
}

ExitStatus ExitStatus::from_wait_status(int status) {
  return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)}
                             : ExitStatus{.code = WEXITSTATUS(status)};
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw HostError("cannot make a pipe", errno);
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

struct Child::State {
  EventLoop* loop = nullptr;
  std::optional<boost::process::v2::process> process;
  std::optional<ExitStatus> status;
};

Child::Child(EventLoop& loop, Command command, const std::vector<int>& descriptors,
             const std::map<std::string, std::string>& variables, bool inherit)
    : state_(std::make_unique<State>(State{&loop})) {
  std::vector<std::string> assignments;
  for (char** each = environ; inherit && *each != nullptr; ++each) {
    if (!variables.contains(std::string(split(*each, '=').front()))) {
      assignments.emplace_back(*each);
    }
  }
  for (const auto& [name, value] : variables) {
    assignments.push_back(fmt::format("{}={}", name, value));
  }
  pid_t pid = 0;
  if (const int error = Spawner().spawn(pid, pointers_to(command).data(), descriptors,
                                        pointers_to(assignments).data())) {
    throw HostError("cannot start " + command.front(), error);
  }
  try {
    state_->process.emplace(loop.context().io.get_executor(), pid);
  } catch (const boost::system::system_error&) {
    ::kill(pid, SIGKILL);
    ::waitpid(pid, nullptr, 0);
    throw HostError("cannot watch " + command.front(), EMFILE);
  }
  state_->process->async_wait([state = state_.get()](error_code /*error*/, int /*code*/) {
    state->status = ExitStatus::from_wait_status(state->process->native_exit_code());
    // The pid may now go to another child, which the destructor of `process` would kill.
    state->process->detach();
  });
}

Child::~Child() { wait(); }

int Child::pid() const { return state_->process->id(); }

void Child::kill() {
  if (!state_->status && pid() > 0) {
    ::kill(pid(), SIGKILL);
  }
}

ExitStatus Child::wait() {
  state_->loop->run_until([this] { return state_->status.has_value(); });
  return *state_->status;
}

Captured capture(Command command) {
  if (command.front().find('/') == std::string::npos) {
    const auto found = find_program(command.front());
    if (!found) {
      throw HostError(command.front() + " is not on the PATH");
    }
    command.front() = found->string();
  }
  EventLoop loop;
  Pipe out = make_pipe();
  Pipe err = make_pipe();
  const auto out_stream = open_stream(loop, std::move(out.read));
  const auto err_stream = open_stream(loop, std::move(err.read));
  Child child(loop, command, {open_file("/dev/null").get(), out.write.get(), err.write.get()});
  out.write.close();
  err.write.close();
  Captured captured;
  loop.run_until([&] {
    captured.out += out_stream->read();
    captured.err += err_stream->read();
    return out_stream->at_end();
  });
  captured.status = child.wait();
  loop.poll();
  captured.err += err_stream->read();
  return captured;
}

void replace_process(Command command) {
  ::execv(command.front().c_str(), pointers_to(command).data());
  throw HostError("cannot start " + command.front(), errno);
}

void set_up_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  // If a standard stream is closed, a log must not open in its place.
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) {
      ::open("/dev/null", O_RDWR);
    }
  }
}

std::string shell_quote(const std::string& word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./:=,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return quoted + '\'';
}

std::string shell_line(const Command& command) {
  Command words;
  std::ranges::transform(command, std::back_inserter(words), shell_quote);
  return join(words, " ");
}

}  // namespace agon::judge
