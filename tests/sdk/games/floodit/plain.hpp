// Flood-It cell by cell, straight from the rules.
#pragma once

#include <agon/games/floodit/board.hpp>

#include <set>
#include <string>

namespace agon::test {

/// Gives the region `color`, and returns how many cells changed.
inline int paint(floodit::Board& board, int color, int row = 0, int column = 0) {
  const int old = board.at(row, column);
  if (old == color) {
    return 0;
  }
  board.cells[row * board.size + column] = static_cast<std::uint8_t>(color);
  int painted = 1;
  for (const auto& [r, c] :
       {std::pair{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}}) {
    if (r >= 0 && c >= 0 && r < board.size && c < board.size && board.at(r, c) == old) {
      painted += paint(board, color, r, c);
    }
  }
  return painted;
}

inline int region_size(floodit::Board board) { return paint(board, floodit::kMaxColors); }

/// By breadth-first search.
inline int fewest_moves(const floodit::Board& start) {
  std::set<std::string> level{start.text()};
  for (int moves = 0;; ++moves) {
    std::set<std::string> next;
    for (const std::string& text : level) {
      if (text.find_first_not_of(text[0]) == std::string::npos) {
        return moves;
      }
      for (int color = 0; color < start.colors_needed(); ++color) {
        floodit::Board board = floodit::Board::from_text(text);
        paint(board, color);
        next.insert(board.text());
      }
    }
    level = next;
  }
}

}  // namespace agon::test
