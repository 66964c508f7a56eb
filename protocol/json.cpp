#include <agon/protocol/errors.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/quick_json.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <limits>

namespace agon {
namespace {

// Runs before parsing, because the library copies and prints values recursively, and deep nesting
// would overflow the stack.
void check_depth(std::string_view text, int max_depth) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (in_string) {
      at += byte == '\\' ? 1 : 0;
      in_string = byte != '"';
    } else if (byte == '"') {
      in_string = true;
    } else if (byte == ']' || byte == '}') {
      --depth;
    } else if ((byte == '[' || byte == '{') && ++depth > max_depth) {
      throw InputError(cat("JSON nested more than ", max_depth, " deep"));
    }
  }
}

/// Replaces each escaped half of a surrogate pair that stands alone by U+FFFD. JSON allows such an
/// escape, but the library rejects it. JavaScript writes one when a string is cut inside an emoji.
std::string without_lone_surrogates(std::string_view original) {
  std::string text(original);
  const auto is_half = [&](std::size_t at, std::string_view digits) {
    return at + 6 <= text.size() && lower_case(text.substr(at, 3)) == "\\ud" &&
           text[at + 1] == 'u' && digits.find(text[at + 3]) != std::string_view::npos &&
           text.find_first_not_of("0123456789abcdefABCDEF", at + 4) >= at + 6;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (is_half(at, "89abAB") && is_half(at + 6, "cdefCDEF")) {
      at += 6;
    } else if (is_half(at, "89abcdefABCDEF")) {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

[[noreturn]] void wrong_type(std::string_view key, std::string_view expected, const Json& value) {
  throw FieldError(key, cat('"', key, "\" must be ", expected, ", not ", excerpt(dump(value), 40)));
}

/// A field for which the member function `IsType` is true. `expected` names that type.
template <auto IsType>
const Json& typed_field(const Json& object, std::string_view key, std::string_view expected) {
  const Json& value = field(object, key);
  if (!(value.*IsType)()) {
    wrong_type(key, expected, value);
  }
  return value;
}

}  // namespace

Json parse_json(std::string_view text, int max_depth) {
  if (Json value; quick_json::read(text, max_depth, value)) {
    return value;
  }
  check_depth(text, max_depth);
  // The library would treat a zero byte as the end of the text.
  if (const auto zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(cat("invalid JSON at byte ", zero + 1));
  }
  try {
    return text.find("\\u") == std::string_view::npos ? Json::parse(text)
                                                      : Json::parse(without_lone_surrogates(text));
  } catch (const Json::parse_error& error) {
    throw InputError(cat("invalid JSON at byte ", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("a JSON number is too large");
  }
}

std::string dump(const Json& value) {
  if (std::string text; quick_json::write(value, text)) {
    return text;
  }
  return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string json_text(const OrderedJson& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string object_text(
    std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
  std::string text = "{";
  text.reserve(128);
  for (const auto& [key, value] : fields) {
    if (!value.empty()) {
      text.append(text.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value);
    }
  }
  text += '}';
  return text;
}

Json json_number(double value) {
  if (std::abs(value) < 1e15 && value == std::trunc(value)) {
    return static_cast<std::int64_t>(value);
  }
  return value;
}

const Json& field(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) {
    throw InputError(cat('"', key, "\" is missing"));
  }
  return *found;
}

bool has_field(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() && !found->is_null();
}

const Json& array_field(const Json& object, std::string_view key) {
  return typed_field<&Json::is_array>(object, key, "an array");
}

const std::string& string_field(const Json& object, std::string_view key) {
  return typed_field<&Json::is_string>(object, key, "a string").get_ref<const std::string&>();
}

double number_field(const Json& object, std::string_view key) {
  return typed_field<&Json::is_number>(object, key, "a number").get<double>();
}

int int_field(const Json& object, std::string_view key) {
  const double value = number_field(object, key);
  if (value != std::trunc(value) || std::abs(value) > std::numeric_limits<int>::max()) {
    wrong_type(key, "a whole number of at most 31 bits", field(object, key));
  }
  return static_cast<int>(value);
}

bool bool_field(const Json& object, std::string_view key) {
  return typed_field<&Json::is_boolean>(object, key, "true or false").get<bool>();
}

std::vector<int> ints_field(const Json& object, std::string_view key) {
  const Json& array = array_field(object, key);
  if (!std::ranges::all_of(array, [](const Json& each) {
        return each.is_number_integer() &&
               std::abs(each.get<double>()) <= std::numeric_limits<int>::max();
      })) {
    wrong_type(key, "an array of whole numbers of at most 31 bits", array);
  }
  return array.get<std::vector<int>>();
}

std::vector<std::string> strings_field(const Json& object, std::string_view key) {
  const Json& array = array_field(object, key);
  if (!std::ranges::all_of(array, std::mem_fn(&Json::is_string))) {
    wrong_type(key, "an array of strings", array);
  }
  return array.get<std::vector<std::string>>();
}

std::uint64_t seed_field(const Json& object, std::string_view key) {
  const auto seed = parse_number<std::uint64_t>(string_field(object, key));
  if (!seed) {
    wrong_type(key, "a decimal 64-bit number in a string", field(object, key));
  }
  return *seed;
}

}  // namespace agon
