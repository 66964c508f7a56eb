// Elimination under the SDK's tree searches.
#include <agon/games/elimination/swap_tree.hpp>
#include <agon/search/alphabeta.hpp>

#include <doctest/doctest.h>

namespace agon::test {
namespace {

using elimination::SwapTree;

/// The lead that the seat to move gains in `depth` moves, by the rules alone.
int gain(const Elimination& game, const Elimination::State& state, int depth) {
  if (depth == 0 || game.done(state)) {
    return 0;
  }
  std::vector<int> actions;
  game.moves(state, actions);
  int best = -kInfiniteValue;
  for (const int action : actions) {
    Elimination::State next = state;
    const int reward = game.apply(next, action);
    best = std::max(best, reward - gain(game, next, depth - 1));
  }
  return best;
}

}  // namespace

TEST_CASE("at full width, the swap tree finds the best gain over three moves") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Elimination game({.size = 5, .colors = 6, .rounds = 2}, seed);
    // The tiny cache makes boards evict each other.
    SwapTree tree(
        {.width = 300, .ties = 300, .narrowing = 1, .tempo = 0, .trust = 0, .bytes = 20'000});
    AlphaBeta search({.depth = 2, .bytes = 4096});
    for (Elimination::State state = game.start(); !game.done(state);) {
      tree.begin_turn(game, state);
      const auto found = search.search(tree, state);
      REQUIRE(found.value - tree.value(state) == gain(game, state, 3));
      REQUIRE(game.apply(state, found.line[0].action) == found.line[0].reward);
    }
  }
}

TEST_CASE("greed is expected after a run of best swaps, and no longer after any other") {
  const Elimination game({.size = 10}, 1);
  SwapTree tree({.trust = 2});
  Elimination::State state = game.start();
  std::vector<std::size_t> replies;
  for (const bool greedy : {true, true, true, false, true, true, true}) {
    tree.begin_turn(game, state);
    const Elimination::ScoredSwap own = game.best_swap(state);
    tree.end_turn(own);
    game.apply(state, own.action);
    std::vector<Elimination::ScoredSwap> moves;
    tree.moves(state, moves);
    replies.push_back(std::min<std::size_t>(moves.size(), 2));
    game.apply(state, greedy ? game.best_swap(state).action : 0);
  }
  CHECK(replies == std::vector<std::size_t>{2, 2, 1, 1, 2, 2, 1});
}

}  // namespace agon::test
