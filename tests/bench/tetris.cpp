// Tetris's helpers on one core, on the positions of Dellacherie's game with the contest's pieces.
#include "tests/bench/measure.hpp"

#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/planner.hpp>
#include <agon/games/tetris/weights.hpp>

#include <cstdio>

int main() {
  using namespace agon;
  using namespace agon::tetris;
  const Tetris game({}, 0);
  std::vector<Tetris::State> positions;
  for (Tetris::State state = game.start(); !state.over;) {
    positions.push_back(state);
    game.place(state, best_placement(game, state, kDellacherie));
  }
  const auto micros_each = [&](auto work) {
    const double all = bench::median_seconds([&] { std::ranges::for_each(positions, work); });
    return 1e6 * all / static_cast<double>(positions.size());
  };
  const double places = micros_each([](const Tetris::State& state) {
    bench::keep(reachable(state.board, Tetris::piece(state)));
  });
  const double routes = micros_each(
      [](const Tetris::State& state) { bench::keep(Routes(state.board, Tetris::piece(state))); });
  const double choice = micros_each(
      [&](const Tetris::State& state) { bench::keep(best_placement(game, state, kDellacherie)); });

  const Tetris short_game({.pieces = 500}, 0);
  const double planned = bench::median_seconds(
      [&] {
        Planner planner(short_game, {});
        for (Tetris::State state = short_game.start(); !state.over;) {
          short_game.place(state, planner.next(state));
        }
      },
      3);
  std::printf(
      "tetris: all placements %.2f us; all routes %.2f us; weighted choice %.2f us; "
      "beam %.2f ms a piece\n",
      places, routes, choice, 1e3 * planned / 500);
}
