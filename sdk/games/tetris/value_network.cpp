#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/games/tetris/value_network.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace agon::tetris {

std::vector<Afterstate> afterstates(const Board& board, const Piece& piece) {
  std::vector<Afterstate> all;
  if (board.overlaps(piece)) {
    return all;
  }
  all.reserve(std::size_t{4} * kWidth);
  for_each_placement(board, piece, Landing::resting, [&](const Piece& placement) {
    Afterstate after{placement, board};
    after.board.lock(placement);
    after.tops_out = after.board.used_rows() == kAllRows;
    after.points = after.tops_out ? 0 : Tetris::clear(after.board, after.board.full_rows());
    all.push_back(after);
  });
  return all;
}

std::array<float, ValueNetwork::kInputs> ValueNetwork::inputs(const Board& board) {
  constexpr int kLargestStep = 3;
  constexpr int kHighFrom = 12;
  return accelerated([&] {
    std::array<float, kInputs> inputs{};
    float* next = inputs.data();
    for (int x = 0; x < kWidth; ++x) {
      *next++ = static_cast<float>(board.height(x));
      *next++ = static_cast<float>(std::max(0, board.height(x) - kHighFrom));
    }
    for (int x = 1; x < kWidth; ++x, next += 2 * kLargestStep + 1) {
      const int step = board.height(x) - board.height(x - 1);
      next[kLargestStep + std::clamp(step, -kLargestStep, kLargestStep)] = 1;
    }
    for (const int measure : {holes(board), rows_with_holes(board), hole_depth(board),
                              overhangs(board), row_transitions(board), column_transitions(board),
                              wells(board), ready_rows(board), board.count(), board.height()}) {
      *next++ = static_cast<float>(measure);
    }
    return inputs;
  });
}

float ValueNetwork::value(const Afterstate& after) const {
  return after.tops_out
             ? std::numeric_limits<float>::lowest()
             : static_cast<float>(after.points) +
                   kPoints * std::sinh(std::clamp(layers_(inputs(after.board)), -10.0F, 10.0F));
}

}  // namespace agon::tetris
