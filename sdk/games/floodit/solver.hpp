// A solver that finds the shortest solution of a Flood-It board.
#pragma once

#include <agon/games/floodit/board.hpp>
#include <agon/search/astar.hpp>

#include <cstdint>
#include <vector>

namespace agon::floodit {

struct Solution {
  std::vector<int> colors;          ///< The moves. They always solve the board.
  int lower_bound = 0;              ///< No solution is shorter.
  AStarEnd end = AStarEnd::solved;  ///< Why A* stopped.
  std::int64_t expanded = 0;

  /// Whether `colors` is proven to be a shortest solution.
  [[nodiscard]] bool proven() const { return std::ssize(colors) == lower_bound; }
};

/// Finds a greedy solution, and then runs A* to find a shorter one or prove that there is none. If
/// A* reaches a limit, beam searches of growing width use the remaining time. `limits.shorter_than`
/// is ignored.
Solution solve(const Board& board, const AStarLimits& limits = {});

}  // namespace agon::floodit
