// Starting child processes.
#pragma once

#include "judge/host/files.hpp"

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace agon {

using Command = std::vector<std::string>;

/// Waited for when it goes out of scope, so whoever owns one must first make it end.
class Child {
 public:
  Child() = default;

  /// Starts `command`, whose first word is a path, with `descriptors[i]` as its descriptor i and no
  /// others. It inherits the environment unless `variables` (NAME=VALUE) is given.
  Child(const Command& command, const std::vector<int>& descriptors,
        const std::optional<std::vector<std::string>>& variables = std::nullopt);

  Child(Child&& other) noexcept : pid_(std::exchange(other.pid_, 0)) {}
  Child& operator=(Child&& other) noexcept {
    std::swap(pid_, other.pid_);
    return *this;
  }
  ~Child() { wait(); }

  /// Sends SIGKILL, unless it has been waited for.
  void kill() const;

  /// Its wait status.
  int wait();

 private:
  pid_t pid_ = 0;
};

struct Captured {
  int status = 0;  ///< A wait status: 0 is success.
  std::string out;
  std::string err;
};

/// Runs a trusted program to its end. A first word without a slash is looked for on the PATH.
Captured capture(Command command);

/// "exited with status 1", or "was killed by signal 11 (SIGSEGV)".
std::string describe_exit(int wait_status);

/// `word`, quoted if the shell needs that.
std::string shell_quote(const std::string& word);
std::string shell_line(const Command& command);

}  // namespace agon
