// A short cut for the JSON that nearly every message is, at a third of the library's cost.
//
// *Plain* JSON has no escapes, no bytes outside printable ASCII, and no numbers but whole ones.
// Each function gives exactly what the library would, or declines; so errors are always the
// library's.
#pragma once

#include <agon/protocol/json.hpp>

#include <string>
#include <string_view>

namespace agon::plain_json {

/// Whether `text` stands for itself between quotes.
bool needs_no_escape(std::string_view text);

/// Returns false, and leaves anything in `value`, unless `text` is one plain value that nests at
/// most `max_depth` deep.
bool read(std::string_view text, int max_depth, Json& value);

/// Appends compact text. Returns false, having appended anything, unless `value` is plain.
bool write(const Json& value, std::string& text);

}  // namespace agon::plain_json
