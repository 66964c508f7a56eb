// The hot loops of Elimination. The source in kernel/ is compiled once for each instruction set,
// and a game uses the fastest engine that the CPU supports. All engines give the same results.
//
// A *wave* removes all runs, lets the cells above fall, and refills the columns from the next
// *sheet* of random colours. A board is *at rest* if it holds no run.
#pragma once

#include <agon/games/elimination/board.hpp>
#include <agon/games/elimination/sheets.hpp>
#include <agon/games/elimination/shortlist.hpp>

#include <array>
#include <string_view>
#include <vector>

namespace agon::elimination {

/// Where a cell lies in a Board.
struct Spot {
  std::uint8_t column;
  std::uint8_t shift;
};

/// The data that stays constant during a game: sizes, lookup tables and the refill sheets.
struct Table {
  Table(int size, int colors, std::uint64_t seed)
      : size(size),
        colors(colors),
        area(size * size),
        reciprocal((std::uint64_t{1} << 32U) / area + 1),
        sheets(size, colors, seed) {
    for (int column = 0; column < size; ++column) {
      cells[column] = kCellOnes >> (kMaxSize - size) * kCellBits;
    }
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        spots[row * size + column] = {static_cast<std::uint8_t>(column),
                                      static_cast<std::uint8_t>(row * kCellBits)};
      }
    }
  }

  /// The two cells of a legal action.
  [[nodiscard]] std::array<Spot, 2> spots_of(int action) const {
    const auto first = static_cast<int>(static_cast<std::uint64_t>(action) * reciprocal >> 32U);
    return {spots[first], spots[action - first * area]};
  }

  /// By column, the set of all its cells; empty past the board's edge.
  alignas(64) std::array<Word, kMaxSize> cells{};
  int size;
  int colors;
  int area;
  std::uint64_t reciprocal;  ///< 2^32 / area, rounded up: it divides any action exactly.
  std::array<Spot, std::size_t{kMaxSize} * kMaxSize> spots{};  ///< Row by row.
  Sheets sheets;
};

/// A cell set for each column.
using Cells = std::array<Word, kMaxSize>;

/// In each function, `sheet` is the number of the next sheet to draw.
struct Engine {
  std::string_view name;

  /// Plays a legal action on a board at rest, and returns how many cells its waves removed.
  int (*play)(const Table& table, Board& board, int& sheet, int action);

  /// Runs waves until no run is left, and returns how many cells they removed.
  int (*settle)(const Table& table, Board& board, int& sheet);

  /// Runs one wave, and returns the cells that it removed: none if the board is at rest.
  Cells (*wave)(const Table& table, Board& board, int& sheet);

  /// The swap with the highest reward on a board at rest. Ties go to the lowest action.
  ScoredSwap (*best_swap)(const Table& table, const Board& board, int sheet);

  /// Appends every swap that scores, in no particular order. A pair of cells has two actions, and
  /// only the lower is listed.
  void (*scored_swaps)(const Table& table, const Board& board, int sheet,
                       std::vector<ScoredSwap>& out);

  /// Passes the swaps that score to `list`, until list.satisfied().
  void (*shortlist)(const Table& table, const Board& board, int sheet, Shortlist& list);
};

/// The engines that this CPU can run, fastest first. The last is "portable".
const std::vector<const Engine*>& engines();

/// The fastest engine, or the one that the environment variable AGON_ENGINE names.
const Engine& default_engine();

}  // namespace agon::elimination
