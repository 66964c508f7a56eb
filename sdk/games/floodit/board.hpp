// A Flood-It board, cell by cell. The engine works on areas instead: see areas.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agon::floodit {

inline constexpr int kMinSize = 2;
inline constexpr int kMaxSize = 24;
inline constexpr int kMaxCells = kMaxSize * kMaxSize;
inline constexpr int kMinColors = 2;
inline constexpr int kMaxColors = 16;

/// How colours are written.
inline constexpr std::string_view kDigits = "0123456789abcdef";

struct Board {
  int size = 0;
  std::array<std::uint8_t, kMaxCells> cells{};  ///< The first size² hold colours, row by row.

  /// Parses all cells from one string of kDigits, in upper or lower case. Throws InputError unless
  /// they make a square of a legal size.
  static Board from_text(std::string_view text);
  /// Like from_text(), with one string for each row.
  static Board from_rows(const std::vector<std::string>& rows);

  [[nodiscard]] int at(int row, int column) const { return cells[row * size + column]; }

  /// One more than the highest colour.
  [[nodiscard]] int colors_needed() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> rows() const;

  bool operator==(const Board&) const = default;
};

}  // namespace agon::floodit
