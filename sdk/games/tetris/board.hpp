// The Tetris board (the *well*) and the pieces. A column is a bit mask, with row y in bit y. Row 0
// is the top.
//
// Word i of a board holds column i in its low half and column i + 5 in its high half. So locking a
// piece, clearing a row or counting a feature takes five operations, not ten.
#pragma once

#include <agon/random.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agon::tetris {

inline constexpr int kWidth = 10;
inline constexpr int kHeight = 20;

/// A set of rows, or the cells of one column.
using Rows = std::uint32_t;
inline constexpr Rows kAllRows = (1U << kHeight) - 1;

using Word = std::uint64_t;
inline constexpr int kWords = kWidth / 2;
using Words = std::array<Word, kWords>;

/// `rows` in both columns of a word.
constexpr Word both_halves(Rows rows) { return Word{rows} << 32U | rows; }
/// The rows that either column of `word` holds.
constexpr Rows either_half(Word word) { return static_cast<Rows>(word | word >> 32U); }

enum class Shape : std::uint8_t { I, L, J, T, O, S, Z };
inline constexpr std::string_view kShapeLetters = "ILJTOSZ";

constexpr char letter(Shape shape) { return kShapeLetters[static_cast<std::size_t>(shape)]; }

/// After this many turns the shape looks the same again.
constexpr int distinct_rotations(Shape shape) {
  return std::array{2, 4, 4, 4, 1, 2, 2}[static_cast<std::size_t>(shape)];
}

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};
using Cells = std::array<Cell, 4>;

/// By shape, then rotation: the cells of a piece around its centre.
inline constexpr auto kOffsets = [] {
  const auto with = [](Cell a, Cell b, Cell c) { return Cells{Cell{}, a, b, c}; };
  const auto twice = [](const Cells& a, const Cells& b) { return std::array{a, b, a, b}; };
  const Cells square = with({0, -1}, {1, -1}, {1, 0});
  return std::array{
      twice(with({0, -1}, {0, -2}, {0, 1}), with({1, 0}, {2, 0}, {-1, 0})),
      std::array{with({0, -1}, {0, -2}, {1, 0}), with({1, 0}, {2, 0}, {0, 1}),
                 with({-1, 0}, {0, 1}, {0, 2}), with({0, -1}, {-1, 0}, {-2, 0})},
      std::array{with({0, -1}, {0, -2}, {-1, 0}), with({0, -1}, {1, 0}, {2, 0}),
                 with({1, 0}, {0, 1}, {0, 2}), with({-1, 0}, {-2, 0}, {0, 1})},
      std::array{with({1, 0}, {0, 1}, {-1, 0}), with({0, -1}, {0, 1}, {-1, 0}),
                 with({0, -1}, {1, 0}, {-1, 0}), with({0, -1}, {1, 0}, {0, 1})},
      twice(square, square),
      twice(with({0, -1}, {1, -1}, {-1, 0}), with({-1, 0}, {-1, -1}, {0, 1})),
      twice(with({0, -1}, {1, 0}, {-1, -1}), with({0, -1}, {-1, 1}, {-1, 0})),
  };
}();

/// No cell of a piece is further than this from its centre, horizontally or vertically.
inline constexpr int kReach = 2;

namespace detail {

/// By shape, rotation and column: the piece with its centre in row kReach. Empty if it sticks out.
inline constexpr auto kStamps = [] {
  std::array<std::array<std::array<Words, kWidth>, 4>, kShapeLetters.size()> stamps{};
  for (std::size_t shape = 0; shape < stamps.size(); ++shape) {
    for (int spot = 0; spot < 4 * kWidth; ++spot) {
      Words& stamp = stamps[shape][spot / kWidth][spot % kWidth];
      for (const Cell offset : kOffsets[shape][spot / kWidth]) {
        const int x = spot % kWidth + offset.x;
        if (x < 0 || x >= kWidth) {
          stamp = {};
          break;
        }
        stamp[x % kWords] |= Word{1} << (x / kWords * 32 + kReach + offset.y);
      }
    }
  }
  return stamps;
}();

}  // namespace detail

/// A piece in a position: its centre is at (x, y).
struct Piece {
  Shape shape = Shape::I;
  std::uint8_t rotation = 0;
  std::int8_t x = 4;
  std::int8_t y = 0;

  /// Some may lie above the well.
  [[nodiscard]] constexpr Cells cells() const {
    Cells cells = kOffsets[static_cast<std::size_t>(shape)][rotation];
    for (Cell& cell : cells) {
      cell = {cell.x + x, cell.y + y};
    }
    return cells;
  }

  /// Word `i` of a board that holds just this piece, which is between the walls.
  [[nodiscard]] Word word(int i) const {
    const Word stamp = detail::kStamps[static_cast<std::size_t>(shape)][rotation][x][i];
    return stamp << y >> kReach & both_halves(kAllRows);
  }

  bool operator==(const Piece&) const = default;
};

class Board {
 public:
  Board() = default;

  /// From 20 rows of 10 characters, '#' or '.'. Throws InputError.
  explicit Board(const std::vector<std::string>& rows);

  /// The inverse of words().
  static Board from_words(const Words& words) {
    Board board;
    for (int i = 0; i < kWords; ++i) {
      board.words_[i] = words[i] & both_halves(kAllRows);
    }
    return board;
  }

  [[nodiscard]] std::vector<std::string> rows() const;
  [[nodiscard]] const Words& words() const { return words_; }
  [[nodiscard]] Rows column(int x) const {
    return static_cast<Rows>(words_[x % kWords] >> (x / kWords * 32));
  }
  [[nodiscard]] bool at(int x, int y) const { return (column(x) >> y & 1U) != 0; }

  /// Whether the piece is clear of the walls, the floor and all filled cells.
  [[nodiscard]] bool fits(const Piece& piece) const;

  /// A faster !fits(), for a piece that is between the walls and above the floor.
  [[nodiscard]] bool overlaps(const Piece& piece) const {
    Word shared = 0;
#pragma GCC unroll 5
    for (int i = 0; i < kWords; ++i) {
      shared |= words_[i] & piece.word(i);
    }
    return shared != 0;
  }

  /// Fills the cells of a piece that fits. Those above the well are lost.
  void lock(const Piece& piece) {
#pragma GCC unroll 5
    for (int i = 0; i < kWords; ++i) {
      words_[i] |= piece.word(i);
    }
  }

  [[nodiscard]] Rows full_rows() const {
    const Word all = words_[0] & words_[1] & words_[2] & words_[3] & words_[4];
    return static_cast<Rows>(all & all >> 32U);
  }

  /// The rows that hold a cell.
  [[nodiscard]] Rows used_rows() const {
    return either_half(words_[0] | words_[1] | words_[2] | words_[3] | words_[4]);
  }

  /// Removes `rows`. The rows above move down unchanged.
  void remove(Rows rows) {
    for (; rows != 0; rows &= rows - 1) {
      const Word above = both_halves((rows - 1) & ~rows);
      const Word below = ~both_halves((rows - 1) ^ rows);
#pragma GCC unroll 5
      for (int i = 0; i < kWords; ++i) {
        words_[i] = (words_[i] & above) << 1U | (words_[i] & below);
      }
    }
  }

  /// The number of filled cells.
  [[nodiscard]] int count() const {
    return std::popcount(words_[0]) + std::popcount(words_[1]) + std::popcount(words_[2]) +
           std::popcount(words_[3]) + std::popcount(words_[4]);
  }

  /// The height of the highest filled cell above the floor, on the whole board or in column x.
  [[nodiscard]] int height() const { return height_of(used_rows()); }
  [[nodiscard]] int height(int x) const { return height_of(column(x)); }

  [[nodiscard]] std::uint64_t hash() const { return hash_words(words_); }

  bool operator==(const Board&) const = default;

 private:
  static int height_of(Rows rows) { return kHeight - std::countr_zero(rows | 1U << kHeight); }

  Words words_{};
};

}  // namespace agon::tetris
