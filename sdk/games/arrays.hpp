// A game as a neural network sees it: its board as an array, and its actions as 0, 1, 2...
// Each game's own part is arrays.hpp in its folder, which the game's header includes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace agon {

/// A buffer that is large enough for any game's array. `write` may overwrite all of it.
using ArrayCells = std::array<std::uint8_t, 576>;

/// Each game's specialisation has shape(game), action_count(game) and write(game, state, cells),
/// and derives from ArrayDefaults.
template <class G>
struct ArrayForm;

/// The rest of an ArrayForm, for a game whose actions are numbers already. A game may replace each.
template <class G>
struct ArrayDefaults {
  // These two convert between an action and its number.
  static int action(int number) { return number; }
  static int number(const G::State& /*state*/, int action) { return action; }

  /// Plays the action with that number, and gives its reward.
  static int play(const G& game, G::State& state, int number) { return game.apply(state, number); }

  /// Whether a game that is over was stopped by its cap on moves.
  static bool is_truncated(const G& /*game*/, const G::State& /*state*/) { return false; }

  /// Calls `visit(number, reward)` at least for each action that scores.
  static void for_each_reward(const G& game, const G::State& state, auto visit) {
    for (int number = 0; number < ArrayForm<G>::action_count(game); ++number) {
      typename G::State next = state;
      visit(number, ArrayForm<G>::play(game, next, number));
    }
  }

  /// Marks the actions worth playing, of which there is at least one. `mask` must be all false.
  static void mark(const G& game, const G::State& state, bool* mask) {
    std::vector<int> actions;
    game.moves(state, actions);
    mask[0] = actions.empty();
    for (const int action : actions) {
      mask[action] = true;
    }
  }
};

/// The board of a position, with its rows one after another.
template <class G>
std::vector<std::uint8_t> board_array(const G& game, const typename G::State& state) {
  int count = 1;
  for (const int extent : ArrayForm<G>::shape(game)) {
    count *= extent;
  }
  ArrayCells cells{};
  ArrayForm<G>::write(game, state, cells);
  return {cells.begin(), cells.begin() + count};
}

}  // namespace agon
