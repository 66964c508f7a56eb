#include <agon/protocol/plain_json.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <cstring>

namespace agon::plain_json {
namespace {

/// Each function takes its value off the front of the text.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  bool value(Json& into, int depth) {
    switch (peek()) {
      case '{': return depth > 0 && object(into, depth - 1);
      case '[': return depth > 0 && array(into, depth - 1);
      case '"': {
        std::string_view text;
        return string(text) && (into = std::string(text), true);
      }
      case 't': into = true; return word("true");
      case 'f': into = false; return word("false");
      case 'n': into = nullptr; return word("null");
      case '-': return integer<std::int64_t>(into);
      default: return integer<std::uint64_t>(into);
    }
  }

  bool at_end() {
    peek();
    return rest_.empty();
  }

 private:
  /// Skips blanks, and gives 0 at the end.
  char peek() {
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      if (const char byte = rest_[0]; byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') {
        return byte;
      }
    }
    return 0;
  }

  bool take(char mark) {
    const bool found = peek() == mark;
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  bool word(std::string_view wanted) {
    const bool found = rest_.starts_with(wanted);
    rest_.remove_prefix(found ? wanted.size() : 0);
    return found;
  }

  /// A fraction or an exponent stays behind, where no caller accepts it.
  template <class Integer>
  bool integer(Json& into) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
    const std::string_view digits = rest_.substr(0, end - rest_.begin());
    if (error != std::errc() || (digits != "0" && digits[digits[0] == '-' ? 1 : 0] == '0')) {
      return false;
    }
    rest_.remove_prefix(digits.size());
    into = number;
    return true;
  }

  bool string(std::string_view& text) {
    const std::size_t end = take('"') ? rest_.find('"') : std::string_view::npos;
    if (end == std::string_view::npos) {
      return false;
    }
    text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return needs_no_escape(text);
  }

  bool array(Json& into, int depth) {
    take('[');
    auto& items = (into = Json(Json::value_t::array)).get_ref<Json::array_t&>();
    if (take(']')) {
      return true;
    }
    items.reserve(peek() == '"' ? 24 : 4);  // Strings are mostly the rows of a board.
    while (value(items.emplace_back(), depth)) {
      if (!take(',')) {
        return take(']');
      }
    }
    return false;
  }

  bool object(Json& into, int depth) {
    take('{');
    auto& fields = (into = Json(Json::value_t::object)).get_ref<Json::object_t&>();
    if (take('}')) {
      return true;
    }
    for (std::string_view key;
         string(key) && take(':') && value(fields[std::string(key)], depth);) {
      if (!take(',')) {
        return take('}');
      }
    }
    return false;
  }

  std::string_view rest_;
};

template <class Integer>
void write_integer(Integer number, std::string& text) {
  std::array<char, 24> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  text.append(digits.data(), end - digits.data());
}

bool write_string(const std::string& string, std::string& text) {
  text += '"';
  text += string;
  text += '"';
  return needs_no_escape(string);
}

template <class Items, class WriteItem>
bool write_list(const Items& items, std::string_view brackets, std::string& text, WriteItem write) {
  text += brackets[0];
  for (const auto& item : items) {
    if (!write(item)) {
      return false;
    }
    text += ',';
  }
  if (!items.empty()) {
    text.pop_back();
  }
  text += brackets[1];
  return true;
}

}  // namespace

bool needs_no_escape(std::string_view text) {
  // Eight bytes at a time. A byte's top bit ends up set if it is above '~', below ' ', a quote or a
  // backslash; a carry or a borrow comes only from such a byte.
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t marks = 0;
  const auto look_at = [&](std::uint64_t bytes) {
    marks |= bytes | (bytes + kEach) | (bytes - ' ' * kEach) | ((bytes ^ '"' * kEach) - kEach) |
             ((bytes ^ '\\' * kEach) - kEach);
  };
  for (std::uint64_t bytes = 0; text.size() >= sizeof bytes; text.remove_prefix(sizeof bytes)) {
    std::memcpy(&bytes, text.data(), sizeof bytes);
    look_at(bytes);
  }
  std::uint64_t last = 'a' * kEach;
  for (const char byte : text) {
    last = last << 8U | static_cast<unsigned char>(byte);
  }
  look_at(last);
  return (marks & 0x80 * kEach) == 0;
}

bool read(std::string_view text, int max_depth, Json& value) {
  Reader reader(text);
  return reader.value(value, max_depth) && reader.at_end();
}

bool write(const Json& value, std::string& text) {
  using Type = Json::value_t;
  switch (value.type()) {
    case Type::null: text += "null"; return true;
    case Type::boolean: text += value.get<bool>() ? "true" : "false"; return true;
    case Type::number_integer: write_integer(value.get<std::int64_t>(), text); return true;
    case Type::number_unsigned: write_integer(value.get<std::uint64_t>(), text); return true;
    case Type::string: return write_string(value.get_ref<const std::string&>(), text);
    case Type::array:
      return write_list(value.get_ref<const Json::array_t&>(), "[]", text,
                        [&](const Json& item) { return write(item, text); });
    case Type::object:
      return write_list(value.get_ref<const Json::object_t&>(), "{}", text, [&](const auto& field) {
        return write_string(field.first, text) && write(field.second, text += ':');
      });
    default: return false;
  }
}

}  // namespace agon::plain_json
