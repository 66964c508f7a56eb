// Named values that users type as KEY=VALUE: a game's options and an agent's parameters.
#pragma once

#include <agon/protocol/json.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

struct Setting {
  enum class Kind : std::uint8_t { integer, real, flag, choice, text, file };

  std::string name;
  Kind kind = Kind::text;
  std::string fallback;  ///< The default, as it would be typed.
  std::string help;
  double min = 0;
  double max = 0;
  std::vector<std::string> choices;
  /// If true, resolve() leaves the setting out while it has its default value. So a game can gain
  /// an option without changing the messages and logs of its default matches.
  bool is_left_out_by_default = false;

  static Setting integer(std::string name, int fallback, int min, int max, std::string help);
  static Setting real(std::string name, double fallback, double min, double max, std::string help);
  static Setting flag(std::string name, bool fallback, std::string help);
  /// The first choice is the default.
  static Setting choice(std::string name, std::vector<std::string> choices, std::string help);

  /// The allowed values in words, such as "a whole number from 5 to 20".
  [[nodiscard]] std::string allowed() const;

  /// The value that `text` stands for. Throws an InputError that says what is allowed.
  [[nodiscard]] Json parse(std::string_view text) const;

  /// The setting as JSON text, for listings.
  [[nodiscard]] std::string describe() const;
};

/// Throws an InputError that gives the range, unless `value` is within it.
void require_range(std::string_view name, std::int64_t value, std::int64_t min, std::int64_t max);

/// Maps each lower-case name to its value as typed.
using Assignments = std::map<std::string, std::string>;

/// Reads KEY=VALUE words. Throws InputError for a word without "=", or a key given twice.
Assignments parse_assignments(const std::vector<std::string>& words);

/// The fields of a JSON object, as they would be typed.
Assignments to_assignments(const Json& object);

/// A JSON object with the value of every setting: the given value, or else the default. Throws
/// InputError for an unknown name or a bad value. `what` is the word for a setting in those errors:
/// "option" or "parameter".
Json resolve(const std::vector<Setting>& settings, const Assignments& given, std::string_view what);

}  // namespace agon
