#include <agon/protocol/quick_json.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace agon::quick_json {
namespace {

bool is_plain(std::string_view text) {
  bool is_odd = false;
  for (const unsigned char byte : text) {
    is_odd |= static_cast<unsigned char>(byte - ' ') > '~' - ' ' || byte == '"' || byte == '\\';
  }
  return !is_odd;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  bool is_at_end() { return peek() == '\0' && rest_.empty(); }

  bool read(Json& value, int depth) {
    switch (peek()) {
      case '{': return depth > 0 && read_object(value, depth - 1);
      case '[': return depth > 0 && read_array(value, depth - 1);
      case '"': {
        std::string_view text;
        return read_string(text) && (value = text).is_string();
      }
      case 't': return take("true") && (value = true).is_boolean();
      case 'f': return take("false") && (value = false).is_boolean();
      case 'n': return take("null") && (value = nullptr).is_null();
      case '-': return read_number<std::int64_t>(value, 1);
      default: return read_number<std::uint64_t>(value, 0);
    }
  }

 private:
  char peek() {
    while (rest_.starts_with(' ')) {
      rest_.remove_prefix(1);
    }
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool take(std::string_view word) {
    const bool found = peek() == word.front() && rest_.starts_with(word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  bool read_string(std::string_view& text) {
    const std::size_t end = take("\"") ? rest_.find('"') : std::string_view::npos;
    text = rest_.substr(0, end);
    rest_.remove_prefix(std::min(rest_.size(), text.size() + 1));
    return end != std::string_view::npos && is_plain(text);
  }

  /// A fraction or an exponent is left unread, so the caller gives up on it.
  template <class Number>
  bool read_number(Json& value, std::size_t sign) {
    Number number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    const auto size = static_cast<std::size_t>(end - rest_.data());
    if (error != std::errc() || (size > 1 && rest_[sign] == '0')) {
      return false;
    }
    rest_.remove_prefix(size);
    value = number;
    return true;
  }

  bool read_array(Json& value, int depth) {
    auto& items = (value = Json::array()).get_ref<Json::array_t&>();
    if (take("[") && take("]")) {
      return true;
    }
    items.reserve(4);
    do {
      if (!read(items.emplace_back(), depth)) {
        return false;
      }
    } while (take(","));
    return take("]");
  }

  bool read_object(Json& value, int depth) {
    auto& fields = (value = Json::object()).get_ref<Json::object_t&>();
    if (take("{") && take("}")) {
      return true;
    }
    do {
      std::string_view key;
      if (!read_string(key) || !take(":") || !read(fields[std::string(key)], depth)) {
        return false;
      }
    } while (take(","));
    return take("}");
  }

  std::string_view rest_;
};

bool write_string(const std::string& value, std::string& text) {
  (text += '"').append(value) += '"';
  return is_plain(value);
}

bool write_number(auto number, std::string& text) {
  std::array<char, 24> digits{};
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return true;
}

}  // namespace

bool read(std::string_view text, int max_depth, Json& value) {
  Reader reader(text);
  return reader.read(value, max_depth) && reader.is_at_end();
}

bool write(const Json& value, std::string& text) {
  const auto comma = [&text, first = text.size() + 1] {
    if (text.size() > first) {
      text += ',';
    }
  };
  switch (value.type()) {
    case Json::value_t::string: return write_string(value.get_ref<const std::string&>(), text);
    case Json::value_t::number_integer: return write_number(value.get<std::int64_t>(), text);
    case Json::value_t::number_unsigned: return write_number(value.get<std::uint64_t>(), text);
    case Json::value_t::boolean: text += value.get<bool>() ? "true" : "false"; return true;
    case Json::value_t::null: text += "null"; return true;
    case Json::value_t::array:
      text += '[';
      for (const Json& item : value.get_ref<const Json::array_t&>()) {
        comma();
        if (!write(item, text)) {
          return false;
        }
      }
      text += ']';
      return true;
    case Json::value_t::object:
      text += '{';
      for (const auto& [key, item] : value.get_ref<const Json::object_t&>()) {
        comma();
        if (!write_string(key, text)) {
          return false;
        }
        text += ':';
        if (!write(item, text)) {
          return false;
        }
      }
      text += '}';
      return true;
    default: return false;
  }
}

}  // namespace agon::quick_json
