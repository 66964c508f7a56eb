// The Elimination environment: Env, with helpers for swaps.
#pragma once

#include <agon/env.hpp>
#include <agon/games/elimination/arrays.hpp>

#include <ostream>
#include <vector>

namespace agon {

class EliminationEnv : public Env<Elimination> {
 public:
  using Env::Env;

  /// Every number from 0 to action_count() - 1 is a legal action.
  [[nodiscard]] int action_count() const { return game().action_count(); }

  // These convert between an action and {r1, c1, r2, c2}. Both throw std::out_of_range if a cell is
  // not on the board.
  [[nodiscard]] int coord_to_num(const Game::Coords& coords) const {
    return game().coord_to_num(coords);
  }
  [[nodiscard]] Game::Coords num_to_coord(int action) const { return game().num_to_coord(action); }

  /// The actions of the swaps that score, in ascending order. A pair of cells has two actions, and
  /// only the lower is listed.
  [[nodiscard]] std::vector<int> scoring_swaps() const {
    std::vector<int> actions = moves();
    actions.erase(actions.begin());
    return actions;
  }

  /// The same swaps with their rewards, in no particular order.
  [[nodiscard]] std::vector<Game::ScoredSwap> scored_swaps() const {
    std::vector<Game::ScoredSwap> swaps;
    game().scored_swaps(state(), swaps);
    return swaps;
  }

  /// The swap with the highest reward. Ties go to the lowest action.
  [[nodiscard]] Game::ScoredSwap best_swap() const { return game().best_swap(state()); }

  friend std::ostream& operator<<(std::ostream& out, const EliminationEnv& env) {
    return out << env.board() << "scores " << env.score(0) << " : " << env.score(1) << ", "
               << env.observe().moves_left << " moves left\n";
  }
};

}  // namespace agon
