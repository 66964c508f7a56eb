// AGON_FIELDS, which lists a struct's fields once, and the description of a type that follows from
// that list. JSON, Python values and NumPy layouts are all made from the description at run time,
// so a game and its agents compile quickly.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

/// Put it inside a struct, after the fields: `AGON_FIELDS(x, y)`.
#define AGON_FIELDS(...)                                                        \
  static constexpr std::string_view agon_field_names() { return #__VA_ARGS__; } \
  constexpr auto agon_fields() const { return std::tie(__VA_ARGS__); }

namespace agon {

/// A vector of at most `Capacity` items that needs no heap, so a state that holds one is a plain
/// value. In JSON it is an array.
template <class T, int Capacity>
struct List {
  std::array<T, Capacity> items{};
  int count = 0;

  [[nodiscard]] int size() const { return count; }
  [[nodiscard]] bool empty() const { return count == 0; }
  T* begin() { return items.data(); }
  T* end() { return items.data() + count; }
  [[nodiscard]] const T* begin() const { return items.data(); }
  [[nodiscard]] const T* end() const { return items.data() + count; }
  T& operator[](int index) { return items[index]; }
  const T& operator[](int index) const { return items[index]; }
  [[nodiscard]] const T& back() const { return items[count - 1]; }

  void push_back(const T& item) {
    if (count == Capacity) [[unlikely]] {
      throw std::length_error("an agon::List is full: give it a larger capacity");
    }
    items[count++] = item;
  }
  /// Unused items are reset, so that no array shows what the list once held.
  void erase(int index) {
    std::move(begin() + index + 1, end(), begin() + index);
    items[--count] = T{};
  }
  void pop_back() { erase(count - 1); }
  void clear() { *this = {}; }
};

/// The layout of a type in memory.
struct Type {
  enum class Kind : std::uint8_t { flag, integer, natural, real, text, array, list, record };
  struct Field {
    std::string_view name;
    std::size_t offset = 0;
    const Type* type = nullptr;
  };

  Kind kind = Kind::record;
  std::size_t size = 0;
  int count = 0;                  ///< Of a record's fields, an array's items or a list's capacity.
  const Type* item = nullptr;     ///< Of an array or a list. The items start at offset 0.
  std::size_t count_offset = 0;   ///< Where a list has its `count`.
  const Field* fields = nullptr;  ///< Of a record.
};

namespace detail {

template <class T>
concept HasFields = requires { T::agon_field_names(); };

template <class T>
struct Sequence : std::false_type {};
template <class T, std::size_t N>
struct Sequence<std::array<T, N>> : std::true_type {
  using Item = T;
  static constexpr int kCount = N;
};
template <class T, std::size_t N>
struct Sequence<T[N]> : Sequence<std::array<T, N>> {};  // NOLINT(*-avoid-c-arrays)
template <class T, int N>
struct Sequence<List<T, N>> : Sequence<std::array<T, N>> {};

/// Removes the first name from a list such as "x, y".
constexpr std::string_view take_name(std::string_view& names) {
  names.remove_prefix(names.find_first_not_of(", "));
  const std::string_view name = names.substr(0, names.find_first_of(", "));
  names.remove_prefix(name.size());
  return name;
}

inline std::size_t offset_between(const void* whole, const void* part) {
  return static_cast<const char*>(part) - static_cast<const char*>(whole);
}

template <class T>
const Type& type_of();

template <class T>
Type describe() {
  using enum Type::Kind;
  if constexpr (std::is_enum_v<T>) {
    return describe<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, bool>) {
    return {flag, sizeof(T)};
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::int64_t)) {
    return {std::is_signed_v<T> ? integer : natural, sizeof(T)};
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return {real, sizeof(T)};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {text, sizeof(T)};
  } else if constexpr (Sequence<T>::value) {
    Type type{array, sizeof(T), Sequence<T>::kCount, &type_of<typename Sequence<T>::Item>()};
    if constexpr (requires(T items) { items.count; }) {
      type.kind = list;
      type.count_offset = offsetof(T, count);
    }
    return type;
  } else if constexpr (HasFields<T>) {
    static const T sample{};
    static const auto fields = std::apply(
        [names = T::agon_field_names()]<class... Each>(const Each&... each) mutable {
          return std::array<Type::Field, sizeof...(Each)>{
              {{take_name(names), offset_between(&sample, &each), &type_of<Each>()}...}};
        },
        sample.agon_fields());
    return {.size = sizeof(T), .count = static_cast<int>(fields.size()), .fields = fields.data()};
  } else {
    static_assert(sizeof(T) == 0,
                  "a field has a type that Agon cannot send. Use numbers, bool, enums, std::array, "
                  "agon::List, and structs that list their fields with AGON_FIELDS(...)");
    return {};
  }
}

template <class T>
const Type& type_of() {
  static const Type type = describe<T>();
  return type;
}

/// Whether all listed fields are equal, so that a game needs no operator==.
template <class T>
bool are_same(const T& one, const T& other) {
  if constexpr (HasFields<T>) {
    return [first = one.agon_fields(),
            second = other.agon_fields()]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (are_same(std::get<Index>(first), std::get<Index>(second)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(one.agon_fields())>>());
  } else if constexpr (Sequence<T>::value) {
    return std::equal(std::begin(one), std::end(one), std::begin(other), std::end(other),
                      [](const auto& left, const auto& right) { return are_same(left, right); });
  } else {
    return one == other;
  }
}

}  // namespace detail
}  // namespace agon
