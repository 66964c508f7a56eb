// Helpers for lists that the standard library of C++20 lacks.
#pragma once

#include <deque>
#include <functional>
#include <type_traits>
#include <vector>

namespace agon::judge {

/// The vector of `convert(item)` for each item.
auto list_of(const auto& items, const auto& convert) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(convert, *items.begin()))>> list;
  list.reserve(items.size());
  for (const auto& item : items) {
    list.push_back(std::invoke(convert, item));
  }
  return list;
}

template <class Item>
Item take_first(std::deque<Item>& queue) {
  Item first = std::move(queue.front());
  queue.pop_front();
  return first;
}

}  // namespace agon::judge
