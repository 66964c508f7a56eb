#include "judge/platform/toml_file.hpp"

#include <agon/protocol/text_file.hpp>

#include <toml++/toml.h>

#include <algorithm>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
constexpr int kMaxDotsInLine = 2000;

Json to_json(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    Json object = Json::object();
    for (const auto& [key, value] : *table) {
      object[std::string(key.str())] = to_json(value);
    }
    return object;
  }
  if (const toml::array* array = node.as_array()) {
    Json items = Json::array();
    for (const toml::node& item : *array) {
      items.push_back(to_json(item));
    }
    return items;
  }
  return node.visit([](const auto& each) -> Json {
    if constexpr (requires { Json(each.get()); }) {
      return each.get();
    }
    return nullptr;  // No setting is a date or a time, so one is refused as the wrong type.
  });
}

}  // namespace

Json read_toml(const fs::path& path, const std::vector<std::string>& keys) {
  return parse_toml(read_text_file(path, kMaxBytes), path, keys);
}

Json parse_toml(std::string_view text, const fs::path& path, const std::vector<std::string>& keys) {
  const auto error_at = [&](std::size_t line, std::string_view what) {
    return InputError(fmt::format("{}, line {}: {}", path.string(), line, what));
  };
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (++number; std::ranges::count(line, '.') > kMaxDotsInLine) {
      throw error_at(number, "the line is too long; break it up");
    }
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw error_at(error.source().begin.line,
                   fmt::format("{}. In TOML, text stands in straight quotes: key = \"value\"",
                               error.description()));
  }
  Json json = Json::object();
  for (const auto& [key, value] : table) {
    std::string name = lower_case(key.str());
    std::ranges::replace(name, '-', '_');
    if (std::ranges::find(keys, name) == keys.end()) {
      throw error_at(key.source().begin.line, unknown_choice_message("key", key.str(), keys));
    }
    if (!json.emplace(name, to_json(value)).second) {
      throw error_at(key.source().begin.line, name + " is given twice; keep one");
    }
  }
  return json;
}

}  // namespace agon::judge
