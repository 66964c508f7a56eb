// Every engine against the plain version, on random games at every size and number of colours.
#include "tests/sdk/games/elimination/all_engines.hpp"
#include "tests/sdk/games/elimination/plain.hpp"

#include <agon/games/elimination/rules.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <thread>

namespace agon::test {
namespace {

using Swaps = std::vector<Elimination::ScoredSwap>;

template <class Check>
void for_every_shape(int seeds, Check check) {
  Rng rng(2026);
  for (int size = elimination::kMinSize; size <= elimination::kMaxSize; ++size) {
    for (int colors = elimination::kMinColors; colors <= elimination::kMaxColors; ++colors) {
      for (int i = 0; i < seeds; ++i) {
        const std::uint64_t seed = rng();
        INFO("size ", size, ", colors ", colors, ", seed ", seed);
        check(Elimination::Options{.size = size, .colors = colors}, seed);
      }
    }
  }
}

void check_random_game(const Elimination::Options& options, std::uint64_t seed) {
  for (const elimination::Engine* engine : all_engines()) {
    INFO(engine->name);
    const Elimination game(options, seed, *engine);
    PlainElimination plain(options.size, options.colors, seed);
    Rng rng(seed);
    for (Elimination::State state = game.start(); !game.done(state);) {
      const int action = rng.below(game.action_count());
      REQUIRE(game.apply(state, action) == plain.step(action));
      REQUIRE(state.board.rows() == plain.rows());
      REQUIRE(state.sheets == plain.sheets());
    }
  }
}

/// Plays out every pair of cells with `step(action)`.
template <class Step>
Swaps brute_force(int size, Step step) {
  Swaps swaps;
  const int cells = size * size;
  for (int action = 0; action < cells * cells; ++action) {
    if (const int reward = action / cells < action % cells ? step(action) : 0; reward > 0) {
      swaps.push_back({action, reward});
    }
  }
  return swaps;
}

/// `all` is every swap that scores, by rising action.
void check_top_swaps(const Elimination& game, const Elimination::State& state, Swaps all) {
  std::ranges::stable_sort(all, std::greater(), &Elimination::ScoredSwap::reward);
  for (const elimination::TopSwaps wanted : {elimination::TopSwaps{25}, {12, 1}, {40, 3}}) {
    Swaps expected;
    for (auto swap = all.begin(); swap != all.end() && std::ssize(expected) < wanted.count;
         ++swap) {
      if (swap - all.begin() < wanted.ties || swap[-wanted.ties].reward != swap->reward) {
        expected.push_back(*swap);
      }
    }
    REQUIRE(game.top_swaps(state, wanted) == expected);
  }
  if (!all.empty()) {
    const int enough = all[all.size() / 50].reward;
    const Elimination::ScoredSwap first = game.top_swaps(state, {.enough = enough}).at(0);
    REQUIRE(first.reward >= enough);
    REQUIRE(std::ranges::count(all, first) == 1);
  }
}

void check_survey(const Elimination::Options& options, std::uint64_t seed) {
  const Elimination first(options, seed);
  PlainElimination plain(options.size, options.colors, seed);
  Elimination::State state = first.start();
  Rng rng(seed);
  for (int i = 0; i < 20; ++i) {
    const int action = rng.below(first.action_count());
    first.apply(state, action);
    plain.step(action);
  }
  // Large boards take the plain version too long; there apply(), checked above, stands in for it.
  const Swaps expected = brute_force(options.size, [&](int action) {
    Elimination::State copy = state;
    return options.size <= 9 ? PlainElimination(plain).step(action) : first.apply(copy, action);
  });
  const auto best = std::ranges::max_element(expected, {}, &Elimination::ScoredSwap::reward);
  for (const elimination::Engine* engine : all_engines()) {
    INFO(engine->name);
    const Elimination game(options, seed, *engine);
    Swaps swaps;
    game.scored_swaps(state, swaps);
    std::ranges::sort(swaps, {}, &Elimination::ScoredSwap::action);
    REQUIRE(swaps == expected);
    REQUIRE(game.best_swap(state) == (expected.empty() ? Elimination::ScoredSwap{} : *best));
    check_top_swaps(game, state, expected);
  }
}

}  // namespace

TEST_CASE("random games equal the plain version") { for_every_shape(1, check_random_game); }

TEST_CASE("the survey of swaps equals playing each one out") { for_every_shape(2, check_survey); }

TEST_CASE("every action on small boards equals the plain version") {
  for (const elimination::Engine* engine : all_engines()) {
    for (int seed = 0; seed < 12; ++seed) {
      const Elimination game({.size = 5 + seed / 4, .colors = 4 + seed % 2}, seed, *engine);
      const PlainElimination plain(game.options().size, game.options().colors, seed);
      for (int action = 0; action < game.action_count(); ++action) {
        Elimination::State state = game.start();
        PlainElimination copy = plain;
        REQUIRE(game.apply(state, action) == copy.step(action));
        REQUIRE(state.board.rows() == copy.rows());
      }
    }
  }
}

TEST_CASE("many more random games and surveys" * doctest::test_suite("long")) {
  for_every_shape(50, check_random_game);
  for_every_shape(100, check_survey);
}

TEST_CASE("the waves that a move reports add up to the move") {
  for (const elimination::Engine* engine : all_engines()) {
    const Elimination game({}, 1, *engine);
    Elimination::State state = game.start();
    const int sheets = state.sheets;
    int removed = 0;
    int waves = 0;
    Elimination::Board last;
    const int reward = game.apply(state, 131933, [&](const auto& cells, const auto& board) {
      for (const elimination::Word column : cells) {
        removed += std::popcount(column);
      }
      ++waves;
      last = board;
    });
    CHECK(reward == 184);
    CHECK(removed == reward);
    CHECK(waves == state.sheets - sheets);
    CHECK(last == state.board);
  }
}

TEST_CASE("threads that share a game see the same sheets") {
  const Elimination::Options options{.colors = 4, .rounds = 2000};
  const auto play = [](const Elimination& game) {
    Rng rng(5);
    Elimination::State state = game.start();
    while (!game.done(state)) {
      game.apply(state, rng.below(game.action_count()));
    }
    return state;
  };
  const Elimination shared(options, 9);
  std::array<Elimination::State, 4> ends;
  {
    std::vector<std::jthread> threads;
    threads.reserve(ends.size());
    for (Elimination::State& end : ends) {
      threads.emplace_back([&] { end = play(shared); });
    }
  }
  CHECK(std::ranges::count(ends, play(Elimination(options, 9))) == 4);
}

}  // namespace agon::test
