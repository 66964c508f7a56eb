// The quick path of parse_json() and dump(). Nearly every message of a match holds only whole
// numbers and plain ASCII strings, for which this is several times quicker than the library. On
// anything else it gives up, and the library does the work.
#pragma once

#include <agon/protocol/json.hpp>

#include <string>
#include <string_view>

namespace agon::quick_json {

// Both return false if they give up. `value` or `text` is then of no use.
bool read(std::string_view text, int max_depth, Json& value);
bool write(const Json& value, std::string& text);

}  // namespace agon::quick_json
