#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/weights.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace agon::tetris {
namespace {

/// Above this height, a stack counts as in danger.
constexpr int kSafeHeight = 12;

/// Plays `placement` on `state`, and returns its features.
Features measure(const Tetris& game, Tetris::State& state, const Piece& placement) {
  Rows cleared = 0;
  const int points =
      game.place(state, placement, [&](const Piece& /*locked*/, Rows rows) { cleared = rows; });
  int top = kHeight;
  int bottom = 0;
  int eroded = 0;
  for (const Cell cell : placement.cells()) {
    top = std::min(top, cell.y);
    bottom = std::max(bottom, cell.y);
    eroded += static_cast<int>(cleared << kReach >> (cell.y + kReach) & 1U);
  }
  const Board& board = state.board;
  const int lines = std::popcount(cleared);
  int danger = 0;
  for (const Word word : board.words()) {
    danger += std::popcount(word & both_halves(kAllRows >> kSafeHeight));
  }
  const auto real = [](auto... values) { return Features{static_cast<double>(values)...}; };
  return real(kHeight - (top + bottom) / 2.0, lines * eroded, row_transitions(board),
              column_transitions(board), holes(board), wells(board), hole_depth(board),
              rows_with_holes(board), bumpiness(board), total_height(board), board.height(), lines,
              points / 100.0, danger);
}

}  // namespace

Features features(const Tetris& game, const Tetris::State& state, const Piece& placement) {
  Tetris::State after = state;
  return measure(game, after, placement);
}

Piece best_placement(const Tetris& game, const Tetris::State& state, const Weights& weights) {
  return accelerated([&] {
    Piece best;
    std::pair best_rating{false, -std::numeric_limits<double>::infinity()};
    for_each_placement(state.board, Tetris::piece(state), Landing::resting, [&](Piece placement) {
      Tetris::State after = state;
      const Features values = measure(game, after, placement);
      const std::pair rating{
          !after.over, std::inner_product(values.begin(), values.end(), weights.begin(), 0.0)};
      if (rating > best_rating) {
        best = placement;
        best_rating = rating;
      }
    });
    return best;
  });
}

const Weights& weights_at(const Schedule& schedule, int placed) {
  return std::prev(std::ranges::upper_bound(schedule, placed, {}, &Stretch::from))->weights;
}

Tetris::State play(const Tetris& game, const Schedule& schedule) {
  Tetris::State state = game.start();
  while (!state.over) {
    game.place(state, best_placement(game, state, weights_at(schedule, state.placed)));
  }
  return state;
}

}  // namespace agon::tetris
