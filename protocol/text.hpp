// Small string helpers, including those that make untrusted text safe to print.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

/// Concatenates the arguments, each formatted with operator<<.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

/// Parses all of `text` as a number. Returns nullopt for anything else, infinities and NaN
/// included.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  bool is_whole = false;
#ifdef _LIBCPP_VERSION
  // libc++'s from_chars reads only integers, except in very new versions.
  if constexpr (std::is_floating_point_v<Number>) {
    std::istringstream in{std::string(text)};
    in.imbue(std::locale::classic());
    is_whole = !text.starts_with('+') && in >> std::noskipws >> value && in.eof();
  } else
#endif
  {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    is_whole = error == std::errc{} && stop == text.data() + text.size();
  }
  return is_whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// The shortest text that reads back as `value`; whole numbers get no point or exponent.
std::string number_text(double value);

/// `value` with exactly `decimals` digits after the point. It is never "-0".
std::string fixed(double value, int decimals);

std::string_view trim(std::string_view text);
/// Removes a UTF-8 byte order mark from the start.
std::string_view without_bom(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// The first (head) or last (tail) `bytes` bytes at most. No UTF-8 character is split.
std::string_view head(std::string_view text, std::size_t bytes);
std::string_view tail(std::string_view text, std::size_t bytes);

/// One line that is safe on a terminal: control characters, direction overrides and broken UTF-8
/// become visible escapes.
std::string printable(std::string_view text);

/// printable(), shortened to about `bytes` bytes and put in single quotes.
std::string excerpt(std::string_view text, std::size_t bytes = 120);

/// An error message such as "unknown game 'tetirs'; did you mean 'tetris'? Choices: ..."
std::string unknown_choice_message(std::string_view what, std::string_view given,
                                   const std::vector<std::string>& choices,
                                   std::size_t most_listed = 1000);

}  // namespace agon
