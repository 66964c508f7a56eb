#include "tests/sdk/messages.hpp"

#include <agon/games/blackjack/env.hpp>
#include <agon/games/blackjack/exact.hpp>
#include <agon/learn/monte_carlo.hpp>

#include <vector>

namespace agon::test {
namespace {

using namespace blackjack;

struct Deal {
  std::vector<int> player;
  std::vector<int> dealer;
};

/// Cards from a script. Asking for one more throws.
struct Stacked {
  using Seed = std::vector<Deal>;

  explicit Stacked(Seed deals) : deals(std::move(deals)) {}

  [[nodiscard]] int card(int hand, Side side, int index) const {
    return (side == Side::player ? deals.at(hand).player : deals.at(hand).dealer).at(index);
  }

  Seed deals;
};

/// The score of one hand, which must end with the last of `actions`.
int result(const Deal& deal, const std::vector<int>& actions, bool naturals = true) {
  const Table<Stacked> game({1, naturals}, {deal});
  State state = game.start();
  for (const int action : actions) {
    REQUIRE_FALSE(game.done(state));
    game.apply(state, action);
  }
  REQUIRE(game.done(state));
  return state.score;
}

}  // namespace

TEST_CASE("hands end as the rules say") {
  CHECK(result({{10, 8}, {1, 6}}, {kStick}) == 1);         // The dealer stands on a soft 17,
  CHECK(result({{10, 8}, {1, 5, 10, 2}}, {kStick}) == 0);  // and draws on when an ace drops to 1.
  CHECK(result({{10, 2}, {10, 6, 6}}, {kStick}) == 1);     // The dealer passes 21.
  CHECK(result({{10, 2, 10}, {10, 6}}, {kHit}) == -1);     // The player does so first.
  CHECK(result({{2, 3, 4, 1}, {10, 9}}, {kStick}) == 1);   // Drawn up to a soft 20 unasked.
  CHECK(result({{1, 1, 10, 9}, {10, 10}}, {kHit, kHit, kStick}) == 1);  // 21 is asked too.
}

TEST_CASE("naturals end a hand at once, if they count") {
  CHECK(result({{1, 10}, {10, 5}}, {}) == 1);
  CHECK(result({{1, 10}, {10, 1}}, {}) == 0);
  CHECK(result({{5, 6}, {1, 10}}, {}) == -1);
  CHECK(result({{1, 10}, {10, 5, 6}}, {kStick}, false) == 0);
  CHECK(result({{5, 6, 10}, {1, 10}}, {kStick}, false) == 0);
}

TEST_CASE("a reward runs to the next decision, and the first takes the hands before it") {
  const Deal natural{{1, 10}, {9, 9}};
  const Deal open{{10, 3, 2}, {10, 7}};
  const Table<Stacked> game({5}, {natural, open, natural, natural, open});
  std::vector<int> finished;
  const auto sink = [&](const Finished& hand) {
    finished.push_back(100 * hand.hand + hand.dealer.total());
  };
  State state = game.start(sink);
  CHECK(game.observe(state, 0).score == 1);
  CHECK(game.apply(state, kHit, sink) == 1);
  State forfeited = state;
  game.forfeit(forfeited, 0);
  CHECK(forfeited.score == 1 - 4);
  CHECK(game.apply(state, kStick, sink) == -1 + 2);
  CHECK(game.apply(state, kStick, sink) == -1);
  CHECK(finished == std::vector{18, 117, 218, 318, 417});
}

TEST_CASE("the longest hand fits") {
  std::vector<int> hits(20, kHit);
  CHECK(result({std::vector(22, kAce), {10, 7}}, hits) == -1);
}

TEST_CASE("the best policy returns its exact value in the environment") {
  for (const bool naturals : {true, false}) {
    const Values best = solve(naturals);
    const Blackjack game({.hands = 2'000'000, .naturals = naturals}, 1);
    Estimate mean;
    const auto sink = [&](const Finished& hand) { mean.add(hand.result); };
    State state = game.start(sink);
    while (!game.done(state)) {
      game.apply(state, best.policy[Blackjack::board(state).index()], sink);
    }
    CHECK(std::abs(mean.value() - best.per_hand) < 2 * mean.error());
    CHECK(state.score == std::lround(mean.value() * 2'000'000));
  }
}

TEST_CASE("a restored position draws a hole card that fits what is known") {
  Observation seen{.dealer = kAce};
  seen.player.add(10);
  seen.player.add(10);
  Rng rng(1);
  for (const bool naturals : {true, false}) {
    const BlackjackEnv env(Blackjack::restore({1, naturals}, seen, rng, nullptr));
    Estimate mean;
    for (int i = 0; i < 20'000; ++i) {
      mean.add(env.resampled(rng).step(kStick).reward);
    }
    const double exact = solve(naturals).actions[env.board().index()][kStick];
    CHECK(std::abs(mean.value() - exact) < 2 * mean.error());
  }
  seen.dealer = 11;
  check_refused([&] { Blackjack::restore({}, seen, rng, nullptr); }, "the dealer's card");
}

}  // namespace agon::test
