// A trained Elimination network. It gives a value for each cell and each colour that could come
// into it, and a swap is worth the sum over its two cells. A file of format 1 has the layers of
// sdk/python/agon/dqn/elimination.py, and one of format 2 is a CascadeNetwork.
#pragma once

#include <agon/games/elimination/board.hpp>
#include <agon/games/elimination/cascade_network.hpp>
#include <agon/learn/network.hpp>

#include <variant>
#include <vector>

namespace agon {

class SwapNetwork {
 public:
  static constexpr StoredKind kKind{"elimination-dqn", 2, "agon train elimination dqn"};

  struct ValuedSwap {
    int action = 0;
    float value = 0;
  };

  /// Takes the parsed JSON of a weights file. Throws InputError if a tensor is missing or has the
  /// wrong shape.
  explicit SwapNetwork(const Json& file);

  /// For each cell, the value of swapping the colour `incoming` into it.
  [[nodiscard]] std::vector<float> values(const elimination::Board& board, int colors,
                                          int incoming) const;

  /// The `count` highest-valued swaps of two different colours, best first. The list is shorter if
  /// the board has fewer such swaps.
  [[nodiscard]] std::vector<ValuedSwap> best_swaps(const elimination::Board& board, int colors,
                                                   int count) const;

  /// Like best_swaps(), but at most `repeats` of the swaps bring the same colour into the same
  /// cell. Such swaps often score the same, so a varied list is better for trying on the engine.
  [[nodiscard]] std::vector<ValuedSwap> varied_swaps(const elimination::Board& board, int colors,
                                                     int count, int repeats) const;

 private:
  struct Embedded {
    explicit Embedded(const Json& file);
    [[nodiscard]] std::vector<std::vector<float>> values(const elimination::Board& board,
                                                         int colors) const;

    /// Row d is for a cell whose colour is d above the incoming one, modulo the colours.
    Tensor embedding;
    Convolution first;
    Convolution second;
    Convolution head;
  };
  using Layers = std::variant<Embedded, elimination::CascadeNetwork>;

  [[nodiscard]] std::vector<std::vector<float>> all_values(const elimination::Board& board,
                                                           int colors) const;

  Layers layers_;
};

}  // namespace agon
