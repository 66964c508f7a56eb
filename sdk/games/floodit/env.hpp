// The Flood-It environment: Env, with helpers for the region.
#pragma once

#include <agon/env.hpp>
#include <agon/games/floodit/arrays.hpp>

#include <ostream>

namespace agon {

/// moves() gives the colours that grow the region.
class FloodItEnv : public Env<FloodIt> {
 public:
  using Env::Env;

  /// Every number from 0 to action_count() - 1 is a legal action.
  [[nodiscard]] int action_count() const { return options().colors; }

  /// The number of cells in the region.
  [[nodiscard]] int region() const { return state().region; }
  [[nodiscard]] bool in_region(int row, int column) const {
    return game().in_region(state(), row, column);
  }

  /// The number of cells that a legal colour would add to the region.
  [[nodiscard]] int gain(int color) const {
    State next = state();
    game().apply(next, color);
    return next.region - region();
  }

  /// A lower bound on the number of moves that are still needed.
  [[nodiscard]] int lower_bound() const { return game().lower_bound(state()); }

  friend std::ostream& operator<<(std::ostream& out, const FloodItEnv& env) {
    for (const std::string& row : env.board().rows()) {
      out << row << '\n';
    }
    return out << env.score() << " moves, region " << env.region() << '\n';
  }
};

}  // namespace agon
