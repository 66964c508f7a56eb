// The Elimination network of format 2. It rates how likely a colour that comes into a cell is to
// start a long cascade. sdk/python/agon/dqn/elimination_search.py trains the same layers.
#pragma once

#include <agon/games/elimination/board.hpp>
#include <agon/learn/network.hpp>

#include <vector>

namespace agon::elimination {

class CascadeNetwork {
 public:
  static constexpr int kBoardInputs = 19;
  static constexpr int kRunInputs = 10;

  /// The inputs for each cell that do not depend on the incoming colour. There are seven ways in
  /// which three neighbouring columns can fall relative to each other. For each way, one channel
  /// counts the runs that it would line up at or above the cell, and another weights them by their
  /// depth. Three more channels say whether the cells 1, 2 and 4 rows below have the cell's colour.
  /// The last two are the cell's depth and the constant 1.
  static Planes board_inputs(const Board& board);

  /// The inputs for each cell that depend on the incoming colour. For the row and then the column,
  /// they say whether `incoming` would make a run there, and whether that run would reach one and
  /// two cells to each side.
  static Planes run_inputs(const Board& board, int incoming);

  /// Takes the parsed JSON of a weights file. Throws InputError if a tensor is missing or has the
  /// wrong shape.
  explicit CascadeNetwork(const Json& file);

  /// The values, indexed by the incoming colour and then by cell.
  [[nodiscard]] std::vector<std::vector<float>> values(const Board& board, int colors) const;

 private:
  Convolution first_;
  Convolution second_;
  Convolution runs_;
  Convolution hidden_;
  Convolution head_;
};

}  // namespace agon::elimination
