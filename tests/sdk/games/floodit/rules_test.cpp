#include "tests/sdk/games/floodit/plain.hpp"
#include "tests/sdk/messages.hpp"

#include <agon/games/floodit/env.hpp>
#include <agon/search/lookahead.hpp>
#include <agon/search/plan.hpp>

namespace agon::test {

TEST_CASE("the board is drawn row by row from the public generator") {
  const floodit::Board board = FloodItEnv({.size = 5, .colors = 7}, 42).board();
  NumpyRng rng(42);
  for (int cell = 0; cell < 25; ++cell) {
    CHECK(board.at(cell / 5, cell % 5) == rng.below(7));
  }
}

TEST_CASE("random games match the plain rules at every size") {
  Rng rng(1);
  for (int size = floodit::kMinSize; size <= floodit::kMaxSize; ++size) {
    FloodItEnv env({.size = size, .colors = size % 2 == 0 ? 16 : 2 + rng.below(5)}, rng());
    floodit::Board plain = env.board();
    while (!env.done()) {
      const int color = rng.below(env.action_count());
      const int before = env.region();
      const int gain = env.gain(color);
      REQUIRE(std::ranges::count(env.moves(), color) == (gain > 0 ? 1 : 0));
      int joined = 0;
      FloodIt::State state = env.state();
      env.game().apply(state, color, [&](int row, int column) {
        joined += plain.at(row, column) == color ? 1 : 1000;
      });
      paint(plain, color);
      REQUIRE(env.step(color).board == plain);
      REQUIRE(env.region() == region_size(plain));
      REQUIRE(env.region() == before + gain);
      REQUIRE(joined == gain);
    }
    CHECK(env.region() == size * size);
  }
}

TEST_CASE("the board option sets the size and raises the colours") {
  const FloodItEnv env({.board = "01A201201"});
  CHECK(env.options().size == 3);
  CHECK(env.options().colors == 11);
  CHECK(env.board().rows() == std::vector<std::string>{"01a", "201", "201"});
  CHECK(FloodItEnv({.board = "0110"}).options().colors == 6);
  CHECK(FloodItEnv({.board = "3333"}).done());
  check_refused([] { FloodItEnv({.board = "01201"}); }, "this one has 5 cells");
  check_refused([] { FloodItEnv({.board = "01g0"}); }, "cell 3 is 'g'");
  check_refused([] { FloodItEnv({.size = 25}); }, "size must be from 2 to 24");
}

TEST_CASE("useless moves are legal, up to the limit that a forfeit also scores") {
  FloodItEnv env({.colors = 3, .board = "0110"});
  FloodIt::State state = env.state();
  env.game().forfeit(state, 0);
  CHECK(FloodIt::score(state, 0) == 24);
  CHECK_THROWS_AS(env.step(3), std::invalid_argument);
  while (!env.done()) {
    CHECK(env.step(2).reward == 1);
  }
  CHECK(env.score() == 24);
}

TEST_CASE("looking ahead sees past a greedy move, and stops at the end of the game") {
  FloodItEnv env({.board = "0115322244444444"});
  const auto line = [&](int depth, const Deadline& deadline = {}) {
    const auto region = [](const FloodIt::State& state) { return state.region; };
    return best_line(env.game(), env.state(), depth, region, deadline);
  };
  CHECK(line(1) == std::vector{1});
  CHECK(line(2) == std::vector{3, 4});
  CHECK(std::ssize(line(9)) == fewest_moves(env.board()));

  env = FloodItEnv({}, 1);
  const auto hurried = line(30, Deadline::after(0));
  CHECK(hurried == line(static_cast<int>(hurried.size())));
  CHECK_FALSE(hurried.empty());
}

TEST_CASE("a plan fits only the position that it expects") {
  FloodItEnv env({}, 1);
  Plan<FloodItEnv> plan;
  CHECK_FALSE(plan.fits(env));
  plan.set(env, {1, 2});
  const FloodItEnv start = env;
  env.step(plan.next());
  CHECK(plan.fits(env));
  CHECK_FALSE(plan.fits(start));
  env.step(plan.next());
  CHECK_FALSE(plan.fits(env));
}

}  // namespace agon::test
