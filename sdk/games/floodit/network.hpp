// A trained network that says how many moves a Flood-It board still needs. A file of format 1 has
// the residual layers of sdk/python/agon/dqn/floodit.py, and one of format 2 has dense layers on
// the measures of features.hpp.
#pragma once

#include <agon/games/floodit/board.hpp>
#include <agon/learn/network.hpp>

#include <array>
#include <optional>
#include <vector>

namespace agon {

class FloodItNetwork {
 public:
  static constexpr StoredKind kKind{"floodit-dqn", 2, "agon train floodit dqn"};
  static constexpr int kInputs = 10;

  /// What the network of format 1 sees of each cell. A cell's depth is the number of colour changes
  /// between it and the region. Channels 0 to 5 mark its colour, the one that lies deepest first,
  /// so that renaming colours hardly matters; 6 marks the region, 7 depth 1, and 8 the greatest
  /// depth; 9 is a quarter of the depth.
  static Planes inputs(const floodit::Board& board);

  /// From the object of a weights file. Throws InputError if a tensor is missing or does not fit.
  explicit FloodItNetwork(const Json& file);

  [[nodiscard]] float moves_needed(const floodit::Board& board) const;

 private:
  std::optional<DenseNetwork> dense_;  ///< If it is set, the rest are empty.
  Convolution stem_;
  std::vector<std::array<Convolution, 2>> blocks_;
  Convolution hidden_;
  Convolution head_;
};

}  // namespace agon
