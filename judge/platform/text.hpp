// What the whole judge uses to write messages: fmt, JSON, the text helpers and the error types.
#pragma once

#include <agon/protocol/errors.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <fmt/format.h>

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

/// `value` with exactly `decimals` digits after the point. It is never "-0".
inline std::string fixed(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return fmt::format("{:.{}f}", std::round(value * scale) / scale + 0.0, decimals);
}

}  // namespace agon::judge
