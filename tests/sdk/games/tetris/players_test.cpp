#include "tests/support/data.hpp"

#include <agon/games/tetris/network.hpp>
#include <agon/games/tetris/planner.hpp>
#include <agon/games/tetris/weights.hpp>
#include <agon/search/accelerate.hpp>

#include <doctest/doctest.h>

namespace agon::test {
namespace {

using namespace tetris;

Tetris::State planned(const Tetris& game, const PlannerOptions& options,
                      const Deadline& deadline = {}) {
  Planner planner(game, options);
  Tetris::State state = game.start();
  while (!state.over) {
    game.place(state, planner.next(state, deadline));
  }
  return state;
}

}  // namespace

TEST_CASE("the features of a placement") {
  std::vector<std::string> rows(kHeight, "..........");
  rows[17] = "........#.";
  rows[18] = ".#########";
  rows[19] = ".#######.#";
  // The I clears one row. Left are three cells of it, and one over a hole.
  const Features found = features(Tetris({}, 0), {.board = Board(rows)}, {Shape::I, 0, 0, 18});
  CHECK(found == Features{2.5, 1, 17 * 2 + 2 + 4 + 2, 12, 1, 2, 1, 1, 4, 13, 3, 1, 0.22, 0});
}

TEST_CASE("Dellacherie's weights outlast weights that like holes") {
  const Tetris game({.pieces = 2000}, 0);
  CHECK(play(game, {{0, kDellacherie}}).placed == 2000);
  const int placed = play(game, {{0, kDellacherie}, {500, {0, 0, 0, 0, 1}}}).placed;
  CHECK(placed > 500);
  CHECK(placed < 550);
}

TEST_CASE("the sample weights files are read") {
  CHECK(read_weights(data_path("tetris/weights-1.json")) == Schedule{{0, kDellacherie}});
  const Schedule schedule = read_weights(data_path("tetris/schedule-1.json"));
  REQUIRE(schedule.size() == 2);
  CHECK(weights_at(schedule, 49) == kDellacherie);
  CHECK(weights_at(schedule, 50) == Weights{0, 0, -0.5, 0, -8, 0, 0, 0, 0, 0, 0, -1.5, 2});
}

TEST_CASE("the planner scores over 120 a piece, and repeats itself") {
  const Tetris game({.pieces = 500}, 0);
  const Tetris::State end = planned(game, {.width = 100});
  CHECK(end.placed == 500);
  CHECK(end.score > 120 * 500);
  CHECK(end == planned(game, {.width = 100}));
  CHECK(end == planned(game, {.width = 100, .threads = 2}));
}

TEST_CASE("the trained network plays better than the prices alone") {
  const Tetris game({.pieces = 3000, .sequence = Tetris::Sequence::seeded}, 7);
  CHECK(planned(game, {.width = 50}).score >
        1.01 * planned(game, {.width = 50, .network = std::make_shared<Network>()}).score);
}

TEST_CASE("the planner's horizon is a position that the game then reaches") {
  for (const int pieces : {1, 2, 60}) {
    const Tetris game({.pieces = pieces}, 0);
    Planner planner(game, {.width = 30});
    planner.next(game.start());
    CHECK(planner.horizon().placed == pieces);
    CHECK(planner.horizon() == planned(game, {.width = 30}));
  }
}

TEST_CASE("the network's vectors equal plain sums, over rows that lie in its table") {
  const Network& network = Network::trained();
  Rng rng(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> rows(kHeight, std::string(kWidth, '.'));
    const double filled = rng.uniform();
    for (int cell = kWidth * rng.below(kHeight + 1); cell < kWidth * kHeight; ++cell) {
      rows[cell / kWidth][cell % kWidth] = rng.uniform() < filled ? '#' : '.';
    }
    const Board board(rows);
    std::array<Piece, kPreview> pieces;
    std::ranges::generate(
        pieces, [&] { return Tetris::piece({.placed = round, .v = rng.below(1 + round % 29)}); });
    std::array<int, Network::kUnits> sums{};
    std::array<int, Network::kUnits> outputs{};
    const auto add = [&](auto& to, int row) {
      std::ranges::transform(to, network.rows.at(row), to.begin(), std::plus());
    };
    REQUIRE(tetris::detail::for_each_pattern(board, [&](int row) { add(sums, row); }) ==
            tetris::detail::kPatternRows);
    REQUIRE(tetris::detail::for_each_prospect(pieces, [&](int row) {
              add(sums, row);
              add(outputs, row + 1);
            }) == Network::kRows);
    double expected = 0;
    for (int unit = 0; unit < Network::kUnits; ++unit) {
      expected += std::max(sums[unit], 0) * outputs[unit] / double{Network::kOne};
    }
    const auto value = [&] { return network.value(board, network.outlook(pieces)); };
    REQUIRE(value() == expected);
    REQUIRE(accelerated(value) == expected);
  }
}

TEST_CASE("a narrow beam backs out of its dead ends") {
  CHECK(planned(Tetris({.pieces = 2000}, 0), {.width = 10}).placed == 2000);
}

TEST_CASE("the planner answers after its deadline, and in a position that it did not expect") {
  const Tetris game({.pieces = 300}, 0);
  CHECK(planned(game, {}, Deadline::after(0)).placed > 30);

  Planner used(game, {.width = 20, .lookahead = 10});
  used.next(game.start());
  const Tetris::State other = play(Tetris({.pieces = 9}, 0), {{0, kDellacherie}});
  const Tetris::State state{.board = Board(), .placed = other.placed, .v = other.v};
  CHECK(used.next(state) == Planner(game, {.width = 20, .lookahead = 10}).next(state));
}

TEST_CASE("the planner passes 1,400,000 on the contest's sequence" * doctest::test_suite("long")) {
  CHECK(planned(Tetris({}, 0), {}).score >= 1'400'000);
}

}  // namespace agon::test
