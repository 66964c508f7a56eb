// The contest's text format for a Tetris game: the actions joined with commas, each after an N.
#pragma once

#include <agon/games/tetris/steps.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agon::tetris {

struct Record {
  /// Only the last may be empty, for a bare N: that piece locks where it appears.
  std::vector<Steps> actions;
  /// The score that the last line claims. It is not verified.
  std::optional<std::int64_t> stated_score;
  /// The first error in the text, with its line and piece, or empty. `actions` holds those before
  /// the error. The error does not matter if the game ends before it.
  std::string fault;
};

/// Reads a record in either letter case, over any number of lines, by itself or quoted in a call
/// of playRecord, and with or without a score on a last line.
Record parse_record(std::string_view text);

std::string record_text(std::span<const Steps> actions);

}  // namespace agon::tetris
