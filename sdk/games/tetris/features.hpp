// The usual features of a Tetris board, for building your own evaluation function.
//
// They follow Thiery and Scherrer, "Building Controllers for Tetris" (2009), which also gives
// Dellacherie's six.
#pragma once

#include <agon/games/tetris/board.hpp>

#include <bit>
#include <cstdlib>

namespace agon::tetris {

namespace detail {

inline constexpr Word kWell = both_halves(kAllRows);
inline constexpr Word kFloor = both_halves(1U << kHeight);

/// The sum of `count(i)` over the words of a board.
template <class Count>
int sum_words(Count count) {
  return count(0) + count(1) + count(2) + count(3) + count(4);
}

/// The empty cells above the highest filled one of each column.
constexpr Word open_sky(Word word) { return ((word | kFloor) - both_halves(1)) & ~word & kWell; }

constexpr Word covered(Word word) { return ~word & ~open_sky(word) & kWell; }

// The columns beside those of word `i`. The walls are filled.
inline Word left_of(const Words& words, int i) {
  return i > 0 ? words[i - 1] : words[kWords - 1] << 32U | kAllRows;
}
inline Word right_of(const Words& words, int i) {
  return i < kWords - 1 ? words[i + 1] : words[0] >> 32U | Word{kAllRows} << 32U;
}

}  // namespace detail

/// Empty cells with a filled one somewhere above.
inline int holes(const Board& board) {
  return detail::sum_words([&](int i) { return std::popcount(detail::covered(board.words()[i])); });
}

inline int rows_with_holes(const Board& board) {
  const Words& words = board.words();
  using detail::covered;
  return std::popcount(either_half(covered(words[0]) | covered(words[1]) | covered(words[2]) |
                                   covered(words[3]) | covered(words[4])));
}

/// Rows that lack at most one cell.
inline int ready_rows(const Board& board) {
  Word one_gap = 0;
  Word two_gaps = 0;
#pragma GCC unroll 5
  for (int i = 0; i < kWords; ++i) {
    const Word word = board.words()[i];
    two_gaps |= one_gap & ~word;
    one_gap |= ~word;
  }
  return std::popcount(~either_half(two_gaps | (one_gap & one_gap >> 32U)) & kAllRows);
}

/// Empty cells right under a filled one.
inline int overhangs(const Board& board) {
  return detail::sum_words([&](int i) {
    const Word word = board.words()[i];
    return std::popcount(word << 1U & ~word & detail::kWell);
  });
}

/// Filled cells with a hole somewhere below.
inline int hole_depth(const Board& board) {
  int depth = 0;
  for (int x = 0; x < kWidth; ++x) {
    const Rows column = board.column(x);
    depth += std::popcount(column & (std::bit_floor((~column & kAllRows) | 1U) - 1));
  }
  return depth;
}

/// Horizontally adjacent pairs of cells in which exactly one is filled.
inline int inner_transitions(const Board& board) {
  const Words& words = board.words();
  return detail::sum_words([&](int i) {
    return std::popcount(i > 0 ? words[i] ^ words[i - 1] : (words[0] >> 32U ^ words[4]) & kAllRows);
  });
}

/// Filled cells in the two outer columns.
inline int edge_cells(const Board& board) {
  return std::popcount(board.column(0)) + std::popcount(board.column(kWidth - 1));
}

/// inner_transitions(), with the walls counted as filled cells.
inline int row_transitions(const Board& board) {
  return inner_transitions(board) + 2 * kHeight - edge_cells(board);
}

/// Vertically adjacent pairs of cells in which exactly one is filled. The floor counts as filled.
inline int column_transitions(const Board& board) {
  return detail::sum_words([&](int i) {
    const Word word = board.words()[i];
    return std::popcount((word ^ (word | detail::kFloor) >> 1U) & detail::kWell);
  });
}

/// A well is a stack of empty cells with filled ones on both sides. One of depth d counts
/// 1 + 2 + ... + d.
inline int wells(const Board& board) {
  const Words& words = board.words();
  return detail::sum_words([&](int i) {
    int sum = 0;
    Word cells = ~words[i] & detail::left_of(words, i) & detail::right_of(words, i);
    for (; cells != 0; cells &= cells << 1U) {
      sum += std::popcount(cells);
    }
    return sum;
  });
}

/// The sum of the columns' heights.
inline int total_height(const Board& board) {
  return kWidth * kHeight - detail::sum_words([&](int i) {
           return std::popcount(detail::open_sky(board.words()[i]));
         });
}

/// The sum of the differences in height between neighbouring columns.
inline int bumpiness(const Board& board) {
  int sum = 0;
  for (int x = 1; x < kWidth; ++x) {
    sum += std::abs(board.height(x) - board.height(x - 1));
  }
  return sum;
}

}  // namespace agon::tetris
