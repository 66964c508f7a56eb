#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <iomanip>
#include <numeric>

namespace agon {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// The length in bytes of the first character of `text`. Returns 0 if it is malformed UTF-8, or a
/// control character that could affect a terminal.
std::size_t printable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) {
    return first >= 0x20 && first != 0x7F ? 1 : 0;
  }
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length < 2 || length > 4 || length > text.size()) {
    return 0;
  }
  char32_t code = first & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) {
      return 0;
    }
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0xA0, 0x800, 0x10000};  // 0x80-0x9F are controls
  const bool malformed = code < kLowest[length] || code > 0x10FFFF || (code >> 11U) == 0x1B;
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return malformed || reorders ? 0 : length;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string number_text(double value) {
  std::array<char, 32> digits{};
  const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
  char* const first = digits.data();
  char* const last = first + digits.size();
  return {first, whole ? std::to_chars(first, last, static_cast<long long>(value)).ptr
                       : std::to_chars(first, last, value).ptr};
}

std::string fixed(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return cat(std::fixed, std::setprecision(decimals), std::round(value * scale) / scale + 0.0);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) {
      result += separator;
    }
    result += part;
  }
  return result;
}

std::string_view head(std::string_view text, std::size_t bytes) {
  for (int i = 0; i < 3 && bytes > 0 && bytes < text.size() && continues_character(text[bytes]);
       ++i) {
    --bytes;
  }
  return text.substr(0, bytes);
}

std::string_view tail(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return text;
  }
  text.remove_prefix(text.size() - bytes);
  for (int i = 0; i < 3 && !text.empty() && continues_character(text.front()); ++i) {
    text.remove_prefix(1);
  }
  return text;
}

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    const auto byte = static_cast<unsigned char>(text.front());
    if (length > 0) {
      result += text.substr(0, length);
    } else if (byte == '\t') {
      result += "  ";
    } else if (byte == '\n') {
      result += "\\n";
    } else {
      result += {'\\', 'x', kHex[byte >> 4U], kHex[byte & 15U]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string excerpt(std::string_view text, std::size_t bytes) {
  return cat('\'', printable(head(text, bytes)), text.size() > bytes ? "...'" : "'");
}

std::string unknown_choice_message(std::string_view what, std::string_view given,
                                   const std::vector<std::string>& choices,
                                   std::size_t most_listed) {
  const std::string start = cat("unknown ", what, ' ', excerpt(given));
  if (choices.empty()) {
    return start + "; there are none to set";
  }
  const std::string typed = lower_case(head(given, 64));
  const auto distance = [&](const std::string& choice) { return edit_distance(typed, choice); };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  const bool close = distance(nearest) <= std::min<std::size_t>(2, nearest.size() / 2);
  return cat(start, close ? cat("; did you mean '", nearest, "'?") : ".",
             choices.size() > most_listed ? "" : " Choices: " + join(choices));
}

}  // namespace agon
