// The two kinds of exception. An agent's fault is neither: it is a Verdict, and so a result.
#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace agon {

/// Something the user gave is wrong. The message names the cause and the remedy. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The machine failed. Never scored against an agent. Exit status 3.
class HostError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  HostError(const std::string& what, int error_number)
      : std::runtime_error(what + ": " + std::generic_category().message(error_number)) {}
};

inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitHostFailed = 3;

}  // namespace agon
