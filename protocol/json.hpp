// Parsing and writing JSON, and checked access to fields. This header only declares the Json type,
// which keeps agents quick to compile. Include <nlohmann/json.hpp> as well to work with a value.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

using Json = nlohmann::json;

/// Throws InputError if `text` is not one JSON value, or nests deeper than `max_depth`.
Json parse_json(std::string_view text, int max_depth = 128);

/// Compact JSON. Broken UTF-8 becomes U+FFFD.
std::string dump(const Json& value);

/// `value` as a JSON number, written without ".0" if it is whole.
Json json_number(double value);

// Checked access to the fields of an object. Each throws an InputError that names the field.
const Json& field(const Json& object, std::string_view key);
const Json& array_field(const Json& object, std::string_view key);
const std::string& string_field(const Json& object, std::string_view key);
double number_field(const Json& object, std::string_view key);
int int_field(const Json& object, std::string_view key);
bool bool_field(const Json& object, std::string_view key);
std::vector<int> ints_field(const Json& object, std::string_view key);
std::vector<std::string> strings_field(const Json& object, std::string_view key);
/// Whether the field exists and is not null. Many languages write an absent value as null.
bool has_field(const Json& object, std::string_view key);

/// Returns `read(object, key)`, or `absent` if the field is missing or null. `read` is one of the
/// functions above.
template <class Read, class Value>
Value field_or(const Json& object, std::string_view key, Read read, Value absent) {
  if (has_field(object, key)) {
    return read(object, key);
  }
  return absent;
}

/// Reads a 64-bit number from a decimal string, which is how seeds are sent.
std::uint64_t seed_field(const Json& object, std::string_view key);

}  // namespace agon
