// The Elimination DQN. It gives a value for each cell and each colour that could come into it, and
// a swap is worth the sum over its two cells. sdk/python/agon/dqn/elimination.py trains the same
// layers.
#pragma once

#include <agon/games/elimination/board.hpp>
#include <agon/learn/network.hpp>

#include <vector>

namespace agon {

class SwapNetwork {
 public:
  static constexpr StoredKind kKind{"elimination-dqn", 1, "agon train elimination dqn"};

  struct ValuedSwap {
    int action = 0;
    float value = 0;
  };

  /// From the object of a weights file. Throws InputError if a tensor is missing or does not fit.
  explicit SwapNetwork(const Json& file);

  /// By cell, the value of bringing the colour `incoming` there.
  [[nodiscard]] std::vector<float> values(const elimination::Board& board, int colors,
                                          int incoming) const;

  /// The `count` swaps of unlike colours with the highest values, best first; fewer if that is all.
  [[nodiscard]] std::vector<ValuedSwap> best_swaps(const elimination::Board& board, int colors,
                                                   int count) const;

 private:
  Tensor embedding_;  ///< A row for each distance from the incoming colour up to a cell's.
  Convolution first_;
  Convolution second_;
  Convolution head_;
};

}  // namespace agon
