// The Elimination board. Each column is one 64-bit word with three bits for each cell, and the top
// row is in the lowest bits.
//
// This lets the engine find runs with shifts and XORs, and apply gravity with a bit extraction. Two
// words of padding on each side, and every column past the board's size, hold 7, which is not a
// colour. So code may look two columns left or right of any cell without a bounds check.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace agon::elimination {

using Word = std::uint64_t;

inline constexpr int kMinSize = 5;
inline constexpr int kMaxSize = 20;
inline constexpr int kMinColors = 4;
inline constexpr int kMaxColors = 7;

inline constexpr int kCellBits = 3;
inline constexpr Word kCell = 7;
/// The lowest bit of every cell of a full column. A *cell set* is a word within these bits.
inline constexpr Word kCellOnes = 011111111111111111111;

/// The cells of `tops`, and the two below each.
constexpr Word three_down(Word tops) { return tops | tops << kCellBits | tops << 2 * kCellBits; }

class Board {
 public:
  /// A board of size 0.
  Board() { words_.fill(kPadding); }

  /// From rows of digits. Throws InputError unless they make a square of a legal size.
  explicit Board(const std::vector<std::string>& rows);

  [[nodiscard]] int size() const;

  /// The colour of a cell. Row 0 is the top.
  [[nodiscard]] int at(int row, int column) const {
    return static_cast<int>(columns()[column] >> (row * kCellBits) & kCell);
  }

  /// Rows of digits.
  [[nodiscard]] std::vector<std::string> rows() const;

  /// Points to column 0. Indices from -2 to kMaxSize + 1 may be read.
  [[nodiscard]] const Word* columns() const { return &words_[2]; }
  Word* columns() { return &words_[2]; }

  bool operator==(const Board&) const = default;

 private:
  static constexpr Word kPadding = ~Word{0};
  std::array<Word, kMaxSize + 4> words_{};
};

/// Prints the rows, with row and column numbers.
std::ostream& operator<<(std::ostream& out, const Board& board);

}  // namespace agon::elimination
