#include <agon/games/elimination/network.hpp>
#include <agon/settings.hpp>

#include <algorithm>

namespace agon {

SwapNetwork::SwapNetwork(const Json& file)
    : embedding_(file, "embedding.weight", 2),
      first_(file, "first", embedding_.shape[1] + 2),
      second_(file, "second", first_.outputs()),
      head_(file, "head", second_.outputs(), 1) {
  require_range("the rows of \"embedding.weight\"", embedding_.shape[0], elimination::kMinColors,
                elimination::kMaxColors);
}

std::vector<float> SwapNetwork::values(const elimination::Board& board, int colors,
                                       int incoming) const {
  const int size = board.size();
  const int rows = embedding_.shape[0];
  const int width = embedding_.shape[1];
  Planes planes(size, width + 2);
  for (int index = 0; index < size * size; ++index) {
    const int distance = (board.at(index / size, index % size) + colors - incoming) % colors;
    // With more colours than it was trained on, some of the other colours look alike.
    const int row = distance == 0 ? 0 : 1 + (distance - 1) % (rows - 1);
    float* cell = planes.cell(index);
    std::copy_n(&embedding_.values[row * width], width, cell);
    const int above = index / size;
    cell[width] = 1;
    cell[width + 1] = static_cast<float>(above) / static_cast<float>(size);
  }
  for (const Convolution* layer : {&first_, &second_}) {
    planes = (*layer)(planes);
    planes.rectify();
  }
  return head_(planes).values;
}

std::vector<SwapNetwork::ValuedSwap> SwapNetwork::best_swaps(const elimination::Board& board,
                                                             int colors, int count) const {
  std::vector<std::vector<float>> by_color;
  by_color.reserve(colors);
  for (int color = 0; color < colors; ++color) {
    by_color.push_back(values(board, colors, color));
  }
  const int size = board.size();
  const int cells = size * size;
  std::vector<int> color_of(cells);
  for (int cell = 0; cell < cells; ++cell) {
    color_of[cell] = board.at(cell / size, cell % size);
  }
  std::vector<ValuedSwap> swaps;
  for (int a = 0; a < cells; ++a) {
    for (int b = a + 1; b < cells; ++b) {
      if (color_of[a] != color_of[b]) {
        swaps.push_back({a * cells + b, by_color.at(color_of[b])[a] + by_color.at(color_of[a])[b]});
      }
    }
  }
  const auto kept = swaps.begin() + std::min<std::ptrdiff_t>(count, std::ssize(swaps));
  std::ranges::partial_sort(swaps, kept, [](const ValuedSwap& one, const ValuedSwap& other) {
    return one.value != other.value ? one.value > other.value : one.action < other.action;
  });
  swaps.erase(kept, swaps.end());
  return swaps;
}

}  // namespace agon
