// Wrappers that remain for programs written against the first release. New code calls parse_json()
// and dump() from json.hpp.
#pragma once

#include <agon/protocol/json.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace agon::plain_json {

/// Whether `text` is printable ASCII that JSON writes unchanged between quotes.
inline bool needs_no_escape(std::string_view text) {
  return std::ranges::all_of(text,
                             [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

/// parse_json(), but it returns false instead of throwing.
bool read(std::string_view text, int max_depth, Json& value);

/// Appends dump(value) to `text`, and returns true.
inline bool write(const Json& value, std::string& text) {
  text += dump(value);
  return true;
}

}  // namespace agon::plain_json
