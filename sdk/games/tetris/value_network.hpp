// The Tetris DQN: the value of the board after a placement, before the next piece is known.
// sdk/python/agon/dqn/tetris.py trains the same layers.
#pragma once

#include <agon/games/tetris/board.hpp>
#include <agon/learn/network.hpp>

#include <array>
#include <vector>

namespace agon::tetris {

/// The result of a placement.
struct Afterstate {
  Piece placement;
  Board board;  ///< Without its full rows.
  int points = 0;
  bool tops_out = false;
};

/// One afterstate for each resting place of the piece. Empty if the piece does not fit where it is.
std::vector<Afterstate> afterstates(const Board& board, const Piece& piece);

class ValueNetwork {
 public:
  static constexpr StoredKind kKind{"tetris-dqn", 1, "agon train tetris dqn"};
  static constexpr int kInputs = 85;
  /// A board is worth this times the hyperbolic sine of the network's output.
  static constexpr float kPoints = 400;

  /// Each column's height, and how much of it is above 12 rows; the steps between columns, and how
  /// often each step and each pair of steps occurs; for each shape, how many spots on the surface
  /// fit it and how low; and ten measures from features.hpp.
  static std::array<float, kInputs> inputs(const Board& board);

  /// Takes the parsed JSON of a weights file. Throws InputError if a tensor is missing or has the
  /// wrong shape.
  explicit ValueNetwork(const Json& file) : layers_(file, kInputs) {}

  /// The placement's points plus the value of its board, in points.
  [[nodiscard]] float value(const Afterstate& after) const;

 private:
  DenseNetwork layers_;
};

}  // namespace agon::tetris
