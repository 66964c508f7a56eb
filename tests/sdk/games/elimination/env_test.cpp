#include <agon/games/elimination/env.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace agon::test {

TEST_CASE("a step gives the board, the reward and whether the game is over") {
  EliminationEnv env({.rounds = 1});
  CHECK(env.reset(1).rows()[0] == "22030434404001140231");
  CHECK(env.observe().sheets == 10);
  const EliminationEnv before = env;

  const auto [board, reward, done] = env.step(131933);
  CHECK(board == env.observe().board);
  CHECK(reward == 184);
  CHECK_FALSE(done);
  CHECK(env.score(0) == 184);
  CHECK(env.to_move() == 1);
  CHECK(before.board() != board);
  CHECK(before.score(0) == 0);

  CHECK_THROWS_AS(env.step(160000), std::invalid_argument);
  CHECK_THROWS_AS(env.step(-1), std::invalid_argument);
  CHECK(env.step(0).done);
  CHECK_THROWS_AS(env.step(0), std::invalid_argument);
}

TEST_CASE("the saiblo ending gives seat 0 the last move and seat 1 the tie") {
  EliminationEnv env({.rounds = 2, .ending = Elimination::Ending::saiblo});
  std::vector<int> movers;
  while (!env.done()) {
    movers.push_back(env.to_move());
    env.step(0);
  }
  CHECK(movers == std::vector{0, 1, 0, 1, 0});
  CHECK(env.game().tie_winner() == 1);
  CHECK_FALSE(EliminationEnv().game().tie_winner());
}

TEST_CASE("actions and coordinates convert both ways") {
  const EliminationEnv env({.size = 7});
  REQUIRE(env.action_count() == 2401);
  CHECK(env.coord_to_num({1, 2, 3, 4}) == ((1 * 7 + 2) * 7 + 3) * 7 + 4);
  for (int action = 0; action < env.action_count(); ++action) {
    REQUIRE(env.coord_to_num(env.num_to_coord(action)) == action);
  }
  CHECK_THROWS_AS((void)env.coord_to_num({0, 7, 0, 0}), std::out_of_range);
  CHECK_THROWS_AS((void)env.num_to_coord(2401), std::out_of_range);
}

TEST_CASE("the scoring swaps are sorted, and each scores") {
  const EliminationEnv env({}, 7);
  const std::vector<int> swaps = env.scoring_swaps();
  CHECK(swaps.size() == env.scored_swaps().size());
  CHECK(std::ranges::is_sorted(swaps));
  CHECK(std::ranges::binary_search(swaps, env.best_swap().action));
  CHECK(std::ranges::all_of(
      swaps, [&](int action) { return EliminationEnv(env).step(action).reward >= 3; }));
}

TEST_CASE("an environment prints its board and scores") {
  const std::string text = cat(EliminationEnv({}, 1));
  CHECK(text.find("\n 0|  2  2  0  3  0  4") != std::string::npos);
  CHECK(text.ends_with("scores 0 : 0, 200 moves left\n"));
}

TEST_CASE("bad options and impossible positions are refused") {
  CHECK_THROWS_WITH_AS(EliminationEnv({.size = 21}), "size must be from 5 to 20, not 21",
                       InputError);
  CHECK_THROWS_AS(EliminationEnv({.colors = 3}), InputError);
  CHECK_THROWS_AS(Elimination::Board({"01234", "01234", "0123", "01234", "01234"}), InputError);

  const EliminationEnv env({.size = 5});
  Elimination::Observation seen = env.observe();
  seen.board = Elimination::Board({"00012", "12340", "34012", "12340", "34012"});
  Rng rng;
  CHECK_THROWS_AS(Elimination::restore(env.options(), seen, rng, nullptr), InputError);
}

TEST_CASE("an action is a number or four coordinates, and nothing else") {
  const Elimination game({}, 1);
  const auto read = [&](const char* text) {
    return Elimination::Codec::read_action(game, parse_json(text));
  };
  CHECK(read("159999") == 159999);
  CHECK(read("[0,0,19,19]") == 399);
  for (const char* text :
       {"160000", "-1", "1.5", "\"3\"", "true", "null", "[1,2,3]", "[0,0,0,20]", "[0,0,0,-1]",
        "4294967296", "18446744073709551615", "[0,0,0,18446744073709551615]"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read(text), InputError);
  }
}

}  // namespace agon::test
