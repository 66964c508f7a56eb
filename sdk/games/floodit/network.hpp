// The Flood-It DQN: a residual network that says how many moves a board still needs.
// sdk/python/agon/dqn/floodit.py trains the same layers.
#pragma once

#include <agon/games/floodit/board.hpp>
#include <agon/learn/network.hpp>

#include <array>
#include <vector>

namespace agon {

class FloodItNetwork {
 public:
  static constexpr StoredKind kKind{"floodit-dqn", 1, "agon train floodit dqn"};
  static constexpr int kInputs = 10;

  /// What the network sees of each cell. A cell's depth is the number of colour changes between it
  /// and the region. Channels 0 to 5 mark its colour, the one that lies deepest first, so that
  /// renaming colours hardly matters; 6 marks the region, 7 depth 1, and 8 the greatest depth; 9
  /// is a quarter of the depth.
  static Planes inputs(const floodit::Board& board);

  /// From the object of a weights file. Throws InputError if a tensor is missing or does not fit.
  explicit FloodItNetwork(const Json& file);

  [[nodiscard]] float moves_needed(const floodit::Board& board) const;

 private:
  Convolution stem_;
  std::vector<std::array<Convolution, 2>> blocks_;
  Convolution hidden_;
  Convolution head_;
};

}  // namespace agon
