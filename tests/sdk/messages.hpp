// For tests of what a user is told.
#pragma once

#include <agon/protocol/errors.hpp>

#include <doctest/doctest.h>

#include <string>
#include <string_view>

namespace agon::test {

/// Checks that `work()` throws an InputError whose message holds `part`.
template <class Work>
void check_refused(Work work, std::string_view part) {
  std::string message = "(nothing was thrown)";
  try {
    work();
  } catch (const InputError& error) {
    message = error.what();
  }
  CHECK_MESSAGE(message.find(part) != std::string::npos, message, " lacks: ", part);
}

}  // namespace agon::test
