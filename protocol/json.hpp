// JSON in and out. This header only declares the Json type, which keeps agents quick to compile;
// include <nlohmann/json.hpp> as well to work with a value.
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
/// A decimal 64-bit number in a string, as seeds are sent.
std::uint64_t seed_field(const Json& object, std::string_view key);

/// Writes one object with its fields in the order given. Keys must need no escaping.
class JsonWriter {
 public:
  JsonWriter& text(std::string_view key, std::string_view value);
  JsonWriter& number(std::string_view key, double value);
  JsonWriter& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }
  JsonWriter& value(std::string_view key, const Json& value) { return raw(key, dump(value)); }
  /// `json` is JSON text already.
  JsonWriter& raw(std::string_view key, std::string_view json);

  [[nodiscard]] std::string object() const { return text_ + '}'; }
  [[nodiscard]] std::string line() const { return text_ + "}\n"; }

 private:
  std::string text_ = "{";
};

/// The JSON array of `write(item)`, itself JSON text, for each item.
template <class Items, class Write>
std::string json_array(const Items& items, Write write) {
  std::string text = "[";
  for (const auto& item : items) {
    text += text.size() > 1 ? "," : "";
    text += write(item);
  }
  return text + ']';
}

}  // namespace agon
