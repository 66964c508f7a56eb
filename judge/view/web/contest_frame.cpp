#include "judge/view/web/contest_frame.hpp"

#include <nlohmann/json.hpp>

namespace agon::judge::web {
namespace {

void rename_in(OrderedJson& value, std::string_view key, const NewNames& names) {
  if (value.is_array()) {
    for (OrderedJson& item : value) {
      rename_in(item, key, names);
    }
  } else if (value.is_object()) {
    for (const auto& [inner, item] : value.items()) {
      if (inner != "steps" && inner != "options" && inner != "external" && inner != "map") {
        rename_in(item, inner, names);
      }
    }
  } else if (value.is_string() && (key == "text" || key == "why")) {
    for (const auto& [old, present] : names) {
      value = with_new_name(value, old, present);
    }
  } else if (value.is_string() &&
             std::ranges::count(
                 std::array<std::string_view, 5>{"agent", "agents", "name", "seats", "spec"}, key) >
                 0) {
    const auto found = names.find(value);
    value = found == names.end() ? value : OrderedJson(found->second);
  }
}

}  // namespace

std::string with_new_name(std::string text, const std::string& old, const std::string& present) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + old.size())) {
      text.replace(at, old.size(), present);
      at += present.size() - 1;
    }
  }
  return text;
}

OrderedJson ContestFrame::json() const {
  return title.empty()
             ? OrderedJson()
             : OrderedJson{{"title", title}, {"live", is_live}, {"up", up}, {"part", part}};
}

std::string ContestFrame::renamed(std::string json) const {
  if (names.empty()) {
    return json;
  }
  OrderedJson value = OrderedJson::parse(json);
  rename_in(value, "", names);
  return json_text(value);
}

}  // namespace agon::judge::web
