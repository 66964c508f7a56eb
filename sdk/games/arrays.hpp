// A game as a neural network sees it: its board as an array, and its actions as 0, 1, 2...
// Each game's own part is arrays.hpp in its folder, which the game's header includes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace agon {

/// A buffer that is large enough for any game's array. `write` may overwrite all of it.
using ArrayCells = std::array<std::uint8_t, 576>;

/// Each game's specialisation has shape(game), action_count(game) and write(game, state, cells).
/// Its action(number) and number(state, action) convert between an action and its number. It may
/// also replace the functions below that ask for a member of it.
template <class G>
struct ArrayForm;

/// For games whose actions are numbers already.
struct PlainActions {
  static int action(int number) { return number; }
  static int number(const auto& /*state*/, int action) { return action; }
};

/// Whether a game that is over was stopped by its cap on moves.
template <class G>
bool is_truncated(const G& game, const typename G::State& state) {
  if constexpr (requires { &ArrayForm<G>::is_truncated; }) {
    return ArrayForm<G>::is_truncated(game, state);
  }
  return false;
}

/// Plays the action with that number, and gives its reward.
template <class G>
int play_number(const G& game, typename G::State& state, int number) {
  if constexpr (requires { &ArrayForm<G>::play; }) {
    return ArrayForm<G>::play(game, state, number);
  } else {
    return game.apply(state, ArrayForm<G>::action(number));
  }
}

/// Calls `visit(action, reward)` at least for each action that scores.
template <class G, class Visit>
void for_each_reward(const G& game, const typename G::State& state, Visit visit) {
  if constexpr (requires { ArrayForm<G>::for_each_reward(game, state, visit); }) {
    ArrayForm<G>::for_each_reward(game, state, visit);
  } else {
    for (int number = 0; number < ArrayForm<G>::action_count(game); ++number) {
      typename G::State next = state;
      visit(number, play_number(game, next, number));
    }
  }
}

/// Marks the actions worth playing, of which there is at least one. `mask` must be all false.
template <class G>
void mark_actions(const G& game, const typename G::State& state, bool* mask) {
  if constexpr (requires { &ArrayForm<G>::mark; }) {
    ArrayForm<G>::mark(game, state, mask);
  } else {
    std::vector<int> actions;
    game.moves(state, actions);
    mask[0] = actions.empty();
    for (const int action : actions) {
      mask[action] = true;
    }
  }
}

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
