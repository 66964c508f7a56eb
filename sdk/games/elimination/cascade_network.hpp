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

  /// What it sees of each cell, whatever colour comes in. There are seven ways in which three
  /// neighbouring columns can fall against each other. For each, one channel counts the runs that
  /// this would line up at or above the cell, and one weighs them by their depth. Three more say
  /// whether the cells 1, 2 and 4 rows below have the cell's colour. The last two are its depth,
  /// and 1.
  static Planes board_inputs(const Board& board);

  /// For a row and then a column: whether `incoming` would make a run there, and whether that
  /// would reach one and two cells to each side.
  static Planes run_inputs(const Board& board, int incoming);

  /// From the object of a weights file. Throws InputError if a tensor is missing or does not fit.
  explicit CascadeNetwork(const Json& file);

  /// By the incoming colour, then by cell.
  [[nodiscard]] std::vector<std::vector<float>> values(const Board& board, int colors) const;

 private:
  Convolution first_;
  Convolution second_;
  Convolution runs_;
  Convolution hidden_;
  Convolution head_;
};

}  // namespace agon::elimination
