// The limits on an agent: those that a match can set, and the fixed ones.
#pragma once

#include <agon/protocol/json.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace agon {

struct Limits {
  int move_ms = 1000;
  /// Extra time for moves that exceed `move_ms`. Unused move time is not added to it.
  int bank_ms = 0;
  int start_ms = 10'000;
  int memory_mb = 1024;
  int cores = 1;

  bool operator==(const Limits&) const = default;
};

/// How the judge measures an agent's time. docs/limits.md has the rules.
enum class Charging : std::uint8_t {
  wall,
  fair,  ///< Wall time minus waits for a core, but at least the CPU time divided by the cores.
  none,  ///< No limit is enforced.
};

/// A reply may be this late without a forfeit.
inline constexpr double kGraceMs = 10;
inline constexpr int kMaxProcesses = 128;
inline constexpr int kMaxReplyDepth = 64;
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxCapturedOutputBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxNoteBytes = 1024;
inline constexpr std::size_t kMaxCapturedNotesBytes = std::size_t{1} << 20U;

/// Named numbers that an agent attaches to a move, such as its depth or its estimate.
using MoveNumbers = std::map<std::string, double>;
inline constexpr std::size_t kMaxMoveNumbers = 16;
inline constexpr std::size_t kMaxNumberNameBytes = 32;

/// Reads the field "numbers" of a reply or a move record. Entries that are not numbers, or that
/// exceed the two limits above, are dropped.
MoveNumbers read_numbers(const Json& json);
/// The numbers as JSON text, or "" if there are none. A number that is not finite becomes null.
std::string numbers_json(const MoveNumbers& numbers);

/// The limits as JSON text.
std::string limits_json(const Limits& limits);

inline Limits read_limits(const Json& json) {
  return {.move_ms = int_field(json, "move_ms"),
          .bank_ms = int_field(json, "bank_ms"),
          .start_ms = int_field(json, "start_ms"),
          .memory_mb = int_field(json, "memory_mb"),
          .cores = int_field(json, "cores")};
}

}  // namespace agon
