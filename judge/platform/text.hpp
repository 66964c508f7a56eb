// What the whole judge uses to write messages: fmt, JSON, and helpers for texts and errors.
#pragma once

#include "judge/platform/lists.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace agon::judge {

/// The game's own program has failed. Like any HostError it is never scored, but it says nothing
/// about the machine, so other matches can still be played.
struct GameError : HostError {
  using HostError::HostError;

  /// The seats whose moves it was playing when it failed, if that is known.
  std::vector<int> movers;
  bool is_endless = false;  ///< The game went on beyond its `max_turns`.
};

/// Returns `work()`. An InputError from it is thrown again as "`where`: message".
auto with_error_prefix(std::string_view where, auto work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", where, error.what()));
  }
}

/// Throws an InputError that lists the choices, unless `given` is one of them.
inline void require_choice(std::string_view what, std::string_view given,
                           const std::vector<std::string>& choices) {
  if (std::ranges::count(choices, given) == 0) {
    throw InputError(unknown_choice_message(what, given, choices));
  }
}

/// printable() for a text whose line ends stay.
inline std::string printable_lines(std::string_view text) {
  return join(list_of(split(text, '\n'), printable), "\n");
}

}  // namespace agon::judge
