// Shortest solutions of Flood-It boards.
#pragma once

#include <agon/games/floodit/board.hpp>
#include <agon/search/astar.hpp>

#include <cstdint>
#include <vector>

namespace agon::floodit {

struct Solution {
  std::vector<int> colors;  ///< The moves. They always solve the board.
  int lower_bound = 0;      ///< No solution is shorter.
  AStarEnd end = AStarEnd::solved;
  std::int64_t expanded = 0;

  [[nodiscard]] bool proven() const { return std::ssize(colors) == lower_bound; }
};

/// A greedy line gives a solution, and A* finds the shortest or proves that this one is. If A*
/// meets a limit, ever wider beams use the time that is left. `limits.shorter_than` is ignored.
Solution solve(const Board& board, const AStarLimits& limits = {});

}  // namespace agon::floodit
