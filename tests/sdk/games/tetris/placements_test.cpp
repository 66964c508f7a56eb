// The bit-parallel helpers, against cell-by-cell versions on ragged boards.
#include <agon/games/tetris/env.hpp>
#include <agon/games/tetris/features.hpp>

#include <doctest/doctest.h>

#include <set>
#include <tuple>

namespace agon::test {
namespace {

using namespace tetris;
using Spot = std::tuple<int, int, int>;

Spot spot(const Piece& piece) {
  return {piece.rotation % distinct_rotations(piece.shape), piece.x, piece.y};
}

/// Positions of random games, in which a third of the pieces hover.
std::vector<TetrisEnv> ragged_positions() {
  std::vector<TetrisEnv> positions;
  Rng rng(1);
  while (positions.size() < 600) {
    TetrisEnv env({.sequence = Tetris::Sequence::seeded}, rng());
    while (!env.done()) {
      positions.push_back(env);
      const auto places = env.placements(rng.below(3) == 0 ? Landing::mid_air : Landing::resting);
      const Piece one = rng.pick(places);
      const Piece other = rng.pick(places);
      env.step(env.steps_to(one.y > other.y ? one : other));
    }
  }
  return positions;
}

std::set<Spot> plain_places(const TetrisEnv& env, Landing landing) {
  std::set<Spot> seen;
  std::set<Spot> places;
  for (std::vector open{env.piece()}; !open.empty();) {
    const Piece piece = open.back();
    open.pop_back();
    if (env.board().fits(piece) && seen.emplace(piece.rotation, piece.x, piece.y).second) {
      if (landing == Landing::mid_air || !env.board().fits(stepped(piece, 'D'))) {
        places.insert(spot(piece));
      }
      for (const char step : kStepLetters) {
        open.push_back(stepped(piece, step));
      }
    }
  }
  return places;
}

/// The sum of `count(x, y)` over the well.
template <class Count>
int over_cells(Count count) {
  int sum = 0;
  for (int cell = 0; cell < kWidth * kHeight; ++cell) {
    sum += static_cast<int>(count(cell % kWidth, cell / kWidth));
  }
  return sum;
}

}  // namespace

TEST_CASE("the placements are all that steps can reach, and their steps reach them") {
  for (const TetrisEnv& env : ragged_positions()) {
    const Routes routes(env.board(), env.piece());
    for (const Landing landing : {Landing::resting, Landing::mid_air}) {
      std::set<Spot> found;
      for (const Piece& placement : env.placements(landing)) {
        REQUIRE(found.insert(spot(placement)).second);
        const Steps steps = routes.to(placement);
        REQUIRE_FALSE(steps.empty());
        REQUIRE(spot(steps.follow(env.board(), env.piece())) == spot(placement));
      }
      REQUIRE(found == plain_places(env, landing));
    }
  }
}

TEST_CASE("a tuck is found, and a sealed place is refused") {
  std::vector<std::string> rows(kHeight, "..........");
  rows[17] = "###....###";
  rows[18] = rows[19] = "......##..";
  const Routes routes(Board(rows), {Shape::O});
  CHECK(routes.to({Shape::O, 0, 0, 19}).text() == "L1,D19,L3");
  CHECK_THROWS_AS((void)routes.to({Shape::O, 0, 8, 19}), std::invalid_argument);
  CHECK_THROWS_AS((void)routes.to({Shape::O, 0, 9, 3}), std::invalid_argument);
  CHECK_THROWS_AS((void)routes.to({Shape::T, 0, 4, 3}), std::invalid_argument);
}

TEST_CASE("the features agree with their definitions") {
  for (const TetrisEnv& env : ragged_positions()) {
    const Board& board = env.board();
    const auto solid = [&](int x, int y) {
      return x < 0 || x >= kWidth || y >= kHeight || (y >= 0 && board.at(x, y));
    };
    const auto hole = [&](int x, int y) { return !solid(x, y) && kHeight - y < board.height(x); };
    const auto in_row = [](int y, auto count) {
      return over_cells([&](int x, int row) { return row == y && count(x, y); });
    };
    REQUIRE(Board(board.rows()) == board);
    CHECK(board.count() == over_cells(solid));
    CHECK(holes(board) == over_cells(hole));
    CHECK(total_height(board) == over_cells(solid) + over_cells(hole));
    CHECK(overhangs(board) ==
          over_cells([&](int x, int y) { return hole(x, y) && solid(x, y - 1); }));
    CHECK(rows_with_holes(board) ==
          over_cells([&](int x, int y) { return x == 0 && in_row(y, hole) > 0; }));
    CHECK(ready_rows(board) ==
          over_cells([&](int x, int y) { return x == 0 && in_row(y, solid) >= 9; }));
    CHECK(column_transitions(board) ==
          over_cells([&](int x, int y) { return solid(x, y) != solid(x, y + 1); }));
    CHECK(row_transitions(board) == over_cells([&](int x, int y) {
            return int{solid(x, y) != solid(x + 1, y)} + int{x == 0 && !solid(x, y)};
          }));
    const auto over_a_hole = [&](int x, int y) {
      return board.at(x, y) && board.column(x) >> y != kAllRows >> y;
    };
    const auto well_below = [&](int x, int y) {
      int depth = 0;
      while (!solid(x, y + depth) && solid(x - 1, y + depth) && solid(x + 1, y + depth)) {
        ++depth;
      }
      return depth;
    };
    CHECK(hole_depth(board) == over_cells(over_a_hole));
    CHECK(wells(board) == over_cells(well_below));
  }
}

}  // namespace agon::test
