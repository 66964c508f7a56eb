#include "judge/host/places.hpp"
#include "judge/host/process.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace agon {
namespace {

/// The arguments of posix_spawn, which runs none of the judge's code in the child. After a fork,
/// even allocating could deadlock on a lock that another thread held.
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

Child::Child(const Command& command, const std::vector<int>& descriptors,
             const std::optional<std::vector<std::string>>& variables) {
  Command words = command;
  std::vector<std::string> given = variables.value_or(std::vector<std::string>());
  const int error = Spawner().spawn(pid_, pointers_to(words).data(), descriptors,
                                    variables ? pointers_to(given).data() : environ);
  if (error != 0) {
    throw HostError("cannot start " + command.front(), error);
  }
}

void Child::kill() const {
  if (pid_ != 0) {
    ::kill(pid_, SIGKILL);
  }
}

int Child::wait() {
  int status = 0;
  while (pid_ != 0 && ::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  return status;
}

Captured capture(Command command) {
  if (command.front().find('/') == std::string::npos) {
    const auto found = find_program(command.front());
    if (!found) {
      throw HostError(command.front() + " is not on the PATH");
    }
    command.front() = found->string();
  }
  // Standard error goes to a file in memory, so that neither stream can block the other.
  const Fd err(::memfd_create("stderr", MFD_CLOEXEC));
  if (!err) {
    throw HostError("cannot start " + command.front(), errno);
  }
  Pipe out = make_pipe();
  Child child(command, {open_file("/dev/null", O_RDONLY).get(), out.write.get(), err.get()});
  out.write.close();
  Captured captured{.out = read_all(out.read)};
  captured.status = child.wait();
  ::lseek(err.get(), 0, SEEK_SET);
  captured.err = read_all(err);
  return captured;
}

std::string describe_exit(int wait_status) {
  if (WIFSIGNALED(wait_status)) {
    const char* name = ::sigabbrev_np(WTERMSIG(wait_status));
    return cat("was killed by signal ", WTERMSIG(wait_status),
               name != nullptr ? cat(" (SIG", name, ')') : "");
  }
  return cat("exited with status ", WEXITSTATUS(wait_status));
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

}  // namespace agon
