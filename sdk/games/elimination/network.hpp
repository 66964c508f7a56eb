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

  /// From the object of a weights file. Throws InputError if a tensor is missing or does not fit.
  explicit SwapNetwork(const Json& file);

  /// By cell, the value of bringing the colour `incoming` there.
  [[nodiscard]] std::vector<float> values(const elimination::Board& board, int colors,
                                          int incoming) const;

  /// The `count` swaps of unlike colours with the highest values, best first; fewer if that is all.
  [[nodiscard]] std::vector<ValuedSwap> best_swaps(const elimination::Board& board, int colors,
                                                   int count) const;

  /// The same, but no colour comes into one cell in more than `repeats` of them. Swaps that share a
  /// cell often score alike, so these are the better ones to try on the engine.
  [[nodiscard]] std::vector<ValuedSwap> varied_swaps(const elimination::Board& board, int colors,
                                                     int count, int repeats) const;

 private:
  struct Embedded {
    explicit Embedded(const Json& file);
    [[nodiscard]] std::vector<std::vector<float>> values(const elimination::Board& board,
                                                         int colors) const;

    Tensor embedding;  ///< A row for each distance from the incoming colour up to a cell's.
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
