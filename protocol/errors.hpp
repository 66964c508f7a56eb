// The two kinds of exception, and the exit statuses. An agent's fault is not an exception: it is a
// Verdict in the match's result.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace agon {

/// The user's input is wrong. The message gives the cause and how to fix it. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An InputError about one field of a JSON object. A reader of a file can add that field's line.
struct FieldError : InputError {
  FieldError(std::string_view key, const std::string& message) : InputError(message), key(key) {}

  std::string key;
};

/// The machine failed. Such a failure is never scored against an agent. Exit status 3.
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
