// Writing JSON objects whose fields keep the order in which they were given. Agon writes every
// message and record this way, because simple agents and scripts rely on that order.
#pragma once

#include <agon/protocol/json.hpp>
#include <agon/protocol/limits.hpp>

#include <nlohmann/json.hpp>

#include <functional>
#include <string>

namespace agon {

using OrderedJson = nlohmann::ordered_json;

/// Compact JSON text. Broken UTF-8 becomes U+FFFD, and a number that is not finite becomes null.
std::string json_text(const OrderedJson& value);
/// json_text(), followed by a newline.
inline std::string json_line(const OrderedJson& value) { return json_text(value) + '\n'; }

/// Builds the text of a JSON object. The keys must need no escapes, and the values must be JSON
/// text already. A field with an empty value is left out. This is for the lines that are written on
/// every move, where building an OrderedJson would add a quarter to the judge's cost.
std::string object_text(
    std::initializer_list<std::pair<std::string_view, std::string_view>> fields);

/// The array of `convert(item)` for each item.
template <class Items, class Convert>
OrderedJson json_list(const Items& items, Convert convert) {
  OrderedJson list = OrderedJson::array();
  for (const auto& item : items) {
    list.push_back(OrderedJson(std::invoke(convert, item)));
  }
  return list;
}

void to_json(OrderedJson& json, const Limits& limits);

}  // namespace agon
