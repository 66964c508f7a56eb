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

  /// The inputs of the format 1 network for each cell. A cell's depth is the number of colour
  /// changes between it and the region. Channels 0 to 5 mark its colour, with colours sorted
  /// deepest first so that renaming them hardly matters. Channel 6 marks the region, 7 marks depth
  /// 1, and 8 marks the greatest depth. Channel 9 is the depth divided by 4.
  static Planes inputs(const floodit::Board& board);

  /// Takes the parsed JSON of a weights file. Throws InputError if a tensor is missing or has the
  /// wrong shape.
  explicit FloodItNetwork(const Json& file);

  [[nodiscard]] float moves_needed(const floodit::Board& board) const;

 private:
  std::optional<DenseNetwork> dense_;  ///< Set for format 2. The other members are then empty.
  Convolution stem_;
  std::vector<std::array<Convolution, 2>> blocks_;
  Convolution hidden_;
  Convolution head_;
};

}  // namespace agon
