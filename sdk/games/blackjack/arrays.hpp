// Blackjack as a neural network sees it.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/games/blackjack/rules.hpp>

namespace agon {

template <class Cards>
struct ArrayForm<blackjack::Table<Cards>> : ArrayDefaults<blackjack::Table<Cards>> {
  using Game = blackjack::Table<Cards>;

  static std::vector<int> shape(const Game& game) {
    return {game.options().decks > 0 ? 3 + blackjack::kTen : 3};
  }
  static int action_count(const Game& /*game*/) { return 2; }

  /// Writes the total, whether it is soft, and the dealer's card. With a shoe, the counts of the
  /// cards seen follow.
  static void write(const Game& /*game*/, const blackjack::State& state, ArrayCells& out) {
    std::ranges::copy(state.seen.counts, &out[3]);
    const blackjack::Situation situation = Blackjack::board(state);
    out[0] = situation.total;
    out[1] = situation.soft ? 1 : 0;
    out[2] = situation.dealer;
  }
};

}  // namespace agon
