#include <agon/protocol/errors.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace agon {

Setting Setting::integer(std::string name, int fallback, int min, int max, std::string help) {
  Setting setting = real(std::move(name), fallback, min, max, std::move(help));
  setting.kind = Kind::integer;
  return setting;
}

Setting Setting::real(std::string name, double fallback, double min, double max, std::string help) {
  return {std::move(name), Kind::real, number_text(fallback), std::move(help), min, max};
}

Setting Setting::flag(std::string name, bool fallback, std::string help) {
  return {std::move(name), Kind::flag, fallback ? "true" : "false", std::move(help)};
}

Setting Setting::choice(std::string name, std::vector<std::string> choices, std::string help) {
  Setting setting{std::move(name), Kind::choice, choices.at(0), std::move(help)};
  setting.choices = std::move(choices);
  return setting;
}

std::string Setting::allowed() const {
  const std::string range = cat(" from ", number_text(min), " to ", number_text(max));
  switch (kind) {
    case Kind::integer: return "a whole number" + range;
    case Kind::real: return "a number" + range;
    case Kind::flag: return "true or false";
    case Kind::choice: return join(choices, " or ");
    case Kind::file: return "a file";
    case Kind::text: break;
  }
  return "text";
}

Json Setting::parse(std::string_view text) const {
  std::string word = lower_case(trim(text));
  const auto among = [&](const std::vector<std::string>& words) {
    return std::ranges::find(words, word) != words.end();
  };
  if (kind == Kind::text || kind == Kind::file) {
    return text;
  }
  if (kind == Kind::choice && among(choices)) {
    return word;
  }
  if (kind == Kind::flag && among({"true", "yes", "on", "1", "false", "no", "off", "0"})) {
    return among({"true", "yes", "on", "1"});
  }
  if (const auto value = parse_number<double>(word); value && *value >= min && *value <= max) {
    if (kind == Kind::real || (kind == Kind::integer && *value == std::trunc(*value))) {
      return json_number(*value);
    }
  }
  throw InputError(cat(name, " must be ", allowed(), ", not ", excerpt(text)));
}

std::string Setting::describe() const {
  constexpr std::array kKinds{"integer", "real", "flag", "choice", "text", "file"};
  OrderedJson json{{"name", name},
                   {"kind", kKinds.at(static_cast<std::size_t>(kind))},
                   {"default", parse(fallback)},
                   {"allowed", allowed()},
                   {"help", help}};
  if (kind == Kind::integer || kind == Kind::real) {
    json["min"] = json_number(min);
    json["max"] = json_number(max);
  } else if (kind == Kind::choice) {
    json["choices"] = choices;
  }
  return json_text(json);
}

void require_range(std::string_view name, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value < min || value > max) {
    throw InputError(
        cat(name, " must be ", min == max ? "" : cat("from ", min, " to "), max, ", not ", value));
  }
}

Assignments parse_assignments(const std::vector<std::string>& words) {
  Assignments result;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    const std::string key = lower_case(trim(word.substr(0, equals)));
    if (equals == std::string_view::npos || key.empty()) {
      throw InputError(cat(excerpt(word), " is not of the form KEY=VALUE"));
    }
    if (!result.emplace(key, word.substr(equals + 1)).second) {
      throw InputError(cat(excerpt(key), " is given twice; keep one"));
    }
  }
  return result;
}

Assignments to_assignments(const Json& object) {
  Assignments result;
  for (const auto& [key, value] : object.items()) {
    result[key] = value.is_string() ? value.get<std::string>() : dump(value);
  }
  return result;
}

Json resolve(const std::vector<Setting>& settings, const Assignments& given,
             std::string_view what) {
  Json values = Json::object();
  std::vector<std::string> names;
  for (const Setting& setting : settings) {
    const auto found = given.find(setting.name);
    try {
      values[setting.name] = setting.parse(found == given.end() ? setting.fallback : found->second);
    } catch (const InputError& error) {
      throw InputError(cat(what, ' ', error.what()));
    }
    if (setting.is_left_out_by_default && values[setting.name] == setting.parse(setting.fallback)) {
      values.erase(setting.name);
    }
    names.push_back(setting.name);
  }
  for (const auto& [key, value] : given) {
    if (std::ranges::find(names, key) == names.end()) {
      throw InputError(unknown_choice_message(what, key, names));
    }
  }
  return values;
}

}  // namespace agon
