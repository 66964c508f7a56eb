#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/games/tetris/value_network.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace agon::tetris {

namespace {

using Heights = std::array<int, kWidth>;

/// The underside of a piece: by column, how far it lies above its lowest cell.
struct Underside {
  std::size_t shape = 0;
  int width = 0;
  std::array<int, 4> rises{};
};

constexpr auto kUndersides = [] {
  std::array<Underside, 19> all{};
  for (std::size_t shape = 0, count = 0; shape < kOffsets.size(); ++shape) {
    for (int rotation = 0; rotation < distinct_rotations(static_cast<Shape>(shape)); ++rotation) {
      const Cells& cells = kOffsets[shape][rotation];
      const int left = std::ranges::min(cells, {}, &Cell::x).x;
      const int bottom = std::ranges::max(cells, {}, &Cell::y).y;
      Underside& side = all[count++] = {shape, 0, {4, 4, 4, 4}};
      for (const Cell cell : cells) {
        side.width = std::max(side.width, cell.x - left + 1);
        side.rises[cell.x - left] = std::min(side.rises[cell.x - left], bottom - cell.y);
      }
    }
  }
  return all;
}();

float* write_steps(const Heights& heights, float* out) {
  float* singles = out + kWidth - 1;
  float* pairs = singles + 7;
  for (int x = 1, before = 0; x < kWidth; ++x) {
    const int step = heights[x] - heights[x - 1];
    out[x - 1] = static_cast<float>(std::min(std::abs(step), 4));
    ++singles[3 + std::clamp(step, -3, 3)];
    const int kind = 2 + std::clamp(step, -2, 2);
    pairs[5 * std::exchange(before, kind) + kind] += x > 1 ? 1 : 0;
  }
  return pairs + 25;
}

/// For each shape, writes how many spots it fits, and how low. It fits where it would cover no
/// empty cell.
float* write_fits(const Heights& heights, float* out) {
  constexpr int kNoFit = 8;
  const int floor = std::ranges::min(heights);
  std::array<int, kShapeLetters.size()> counts{};
  std::array<int, kShapeLetters.size()> lowest{};
  lowest.fill(kNoFit);
#pragma GCC unroll 19
  for (const Underside& side : kUndersides) {
    for (int x = 0; x + side.width <= kWidth; ++x) {
      const int base = heights[x] - side.rises[0];
      int misfit = 0;
      for (int i = 1; i < side.width; ++i) {
        misfit |= (heights[x + i] - side.rises[i]) ^ base;
      }
      counts[side.shape] += int{misfit == 0};
      lowest[side.shape] =
          std::min(lowest[side.shape], base - floor + kNoFit * int{misfit != 0} * 2);
    }
  }
  for (std::size_t shape = 0; shape < counts.size(); ++shape) {
    *out++ = std::sqrt(static_cast<float>(counts[shape]));
    *out++ = static_cast<float>(lowest[shape]);
  }
  return out;
}

}  // namespace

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
  constexpr int kHighFrom = 12;
  return accelerated([&] {
    std::array<float, kInputs> inputs{};
    float* next = inputs.data();
    Heights heights{};
    for (int x = 0; x < kWidth; ++x) {
      heights[x] = board.height(x);
      *next++ = static_cast<float>(heights[x]);
      *next++ = static_cast<float>(std::max(0, heights[x] - kHighFrom));
    }
    next = write_fits(heights, write_steps(heights, next));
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
