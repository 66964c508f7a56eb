#include "judge/match/settings.hpp"
#include "judge/match/settings_table.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge {
namespace {

template <class... Functions>
struct ByType : Functions... {  // NOLINT(misc-multiple-inheritance): the usual visitor
  using Functions::operator()...;
};
// Clang 16 needs this guide.
template <class... Functions>
ByType(Functions...) -> ByType<Functions...>;

/// Reads NAME:KEY=VALUE,... A name may hold colons itself, as in sampled:samples=50.
void add_agent_limit(const std::string& word, AgentLimits& limits) {
  const std::size_t colon = word.rfind(':');
  if (colon == std::string::npos || colon + 1 == word.size()) {
    throw InputError(fmt::format(
        "--agent-limit takes an agent's name and its limits, as in bot:move_ms=20,cores=2, not {}",
        excerpt(word)));
  }
  std::vector<Setting> known;
  for (Limits any; const SettingRow& row : limits_table(any)) {
    known.push_back(row.as_setting(row.key()));
  }
  const auto words = split(std::string_view(word).substr(colon + 1), ',');
  const Assignments given = parse_assignments({words.begin(), words.end()});
  const Json values = resolve(known, given, "limit");
  for (const auto& [key, text] : given) {
    limits[word.substr(0, colon)][key] = int_field(values, key);
  }
}

void read_agent_limits(const Json& stored, AgentLimits& limits) {
  for (const auto& [name, own] : stored.items()) {
    for (const auto& [key, value] : own.items()) {
      limits[name][key] = int_field(own, key);
    }
  }
}

/// Sets the row's field from its key in `json`.
void set_field(const SettingRow& row, const Json& json, bool is_stored) {
  const std::string key = row.key();
  const auto set_number = [&](auto* field, auto value) {
    // A stored default may be outside the range, as 0 is for "choose for me".
    if (!(is_stored && value == *field) && (value < row.min || value > row.max)) {
      throw InputError(fmt::format("{} must be from {} to {}, not {}", key, number_text(row.min),
                                   number_text(row.max), value));
    }
    *field = value;
  };
  const auto prepend = [&](auto* list) {
    const std::vector<std::string> words = words_field(json, key);
    list->insert(list->begin(), words.begin(), words.end());
  };
  std::visit(
      ByType{[&](int* field) { set_number(field, int_field(json, key)); },
             [&](double* field) { set_number(field, number_field(json, key)); },
             [&](bool* field) { *field = bool_field(json, key); },
             [&](std::string* field) {
               *field = json[key].is_number_integer() ? dump(json[key]) : string_field(json, key);
             },
             [&](fs::path* field) { *field = string_field(json, key); },
             [&](std::vector<fs::path>* field) { prepend(field); },
             [&](std::vector<std::string>* field) {
               std::ranges::copy(words_field(json, key), std::back_inserter(*field));
             },
             [&](std::vector<Json>* field) {
               *field = is_stored ? array_field(json, key) : Json(words_field(json, key));
             },
             [&](AgentLimits* field) {
               read_agent_limits(is_stored ? json[key] : Json::object(), *field);
               for (const std::string& word : is_stored ? Command() : words_field(json, key)) {
                 add_agent_limit(word, *field);
               }
             }},
      row.field);
}

OrderedJson value_of(const SettingRow& row) {
  const auto absolute = [](const fs::path& path) {
    return fs::absolute(path).lexically_normal().string();
  };
  return std::visit(
      ByType{[](const auto* field) { return OrderedJson(Json(*field)); },
             [](fs::path* field) { return OrderedJson(field->string()); },
             [&](std::vector<fs::path>* field) { return json_list(*field, absolute); }},
      row.field);
}

/// Tunings' journals store these texts, so they must not change. An unused setting gives "".
std::string text_of(const SettingRow& row) {
  const Json value = value_of(row);
  if (value.is_boolean()) {
    const char* off = row.flag.starts_with("--no-") ? "off" : "";
    return value == true ? "on" : off;
  }
  if (std::holds_alternative<std::vector<Json>*>(row.field) && !value.empty()) {
    return derive_text(dump(value), row.key());
  }
  const bool is_unused =
      value.empty() && !std::holds_alternative<std::vector<fs::path>*>(row.field);
  return is_unused ? "" : to_assignments({{"", value}})[""];
}

}  // namespace

std::vector<std::string> words_field(const Json& json, std::string_view key) {
  return field(json, key).is_string() ? std::vector{string_field(json, key)}
                                      : strings_field(json, key);
}

bool SettingRow::is_path() const {
  return flag.find(" DIR") != std::string_view::npos ||
         flag.find(" FILE") != std::string_view::npos || flag.ends_with(" PATH...");
}

Setting SettingRow::as_setting(std::string name) const {
  Setting setting = Setting::real(std::move(name), min, min, max, help);
  if (!std::holds_alternative<double*>(field)) {
    setting.kind =
        std::holds_alternative<int*>(field) ? Setting::Kind::integer : Setting::Kind::text;
  }
  return setting;
}

std::vector<std::string> keys_of(const SettingsTable& table) {
  return list_of(table, &SettingRow::key);
}

SettingsTable rows_named(SettingsTable table, const std::vector<std::string>& keys) {
  std::erase_if(table, [&](const SettingRow& row) { return !std::ranges::count(keys, row.key()); });
  return table;
}

void apply_given(const SettingsTable& table, const Json& given) {
  for (const SettingRow& row : table) {
    if (given.contains(row.key())) {
      set_field(row, given, /*is_stored=*/false);
    }
  }
}

OrderedJson table_json(const SettingsTable& table) {
  OrderedJson json = OrderedJson::object();
  for (const SettingRow& row : table) {
    if (row.storage != Storage::not_stored) {
      json[OrderedJson::json_pointer(cat('/', row.path))] = value_of(row);
    }
  }
  return json;
}

void read_table(const SettingsTable& table, const Json& stored) {
  for (const SettingRow& row : table) {
    const std::vector<std::string_view> parts = split(row.path, '/');
    const Json& object = parts.size() > 1 ? field(stored, parts[0]) : stored;
    if (row.storage != Storage::not_stored && has_field(object, parts.back())) {
      set_field(row, object, /*is_stored=*/true);
    }
  }
}

Assignments fixed_values(const SettingsTable& table) {
  Assignments values;
  for (const SettingRow& row : table) {
    if (row.storage != Storage::not_stored && !row.may_change) {
      values[row.label != nullptr ? row.label : row.key()] = text_of(row);
    }
  }
  return values;
}

std::vector<std::string> differences_between(const Assignments& before, const Assignments& now) {
  const auto shown = [](const std::string& value) {
    return value.empty() ? "not set" : printable(head(value, 200));
  };
  std::vector<std::string> differences;
  for (const auto& [name, value] : now) {
    if (const auto old = before.find(name); old != before.end() && old->second != value) {
      differences.push_back(
          fmt::format("{} was {} and is now {}", name, shown(old->second), shown(value)));
    }
  }
  return differences;
}

}  // namespace agon::judge
