#include <agon/games/elimination/network.hpp>
#include <agon/settings.hpp>

#include <algorithm>

namespace agon {

SwapNetwork::Embedded::Embedded(const Json& file)
    : embedding(file, "embedding.weight", 2),
      first(file, "first", embedding.shape[1] + 2),
      second(file, "second", first.outputs()),
      head(file, "head", second.outputs(), 1) {
  require_range("the rows of \"embedding.weight\"", embedding.shape[0], elimination::kMinColors,
                elimination::kMaxColors);
}

std::vector<std::vector<float>> SwapNetwork::Embedded::values(const elimination::Board& board,
                                                              int colors) const {
  const int size = board.size();
  const int rows = embedding.shape[0];
  const int width = embedding.shape[1];
  std::vector<std::vector<float>> by_color;
  for (int incoming = 0; incoming < colors; ++incoming) {
    Planes planes(size, width + 2);
    for (int index = 0; index < size * size; ++index) {
      const int distance = (board.at(index / size, index % size) + colors - incoming) % colors;
      // With more colours than it was trained on, some of the other colours look alike.
      const int row = distance == 0 ? 0 : 1 + (distance - 1) % (rows - 1);
      float* cell = planes.cell(index);
      std::copy_n(&embedding.values[row * width], width, cell);
      const int above = index / size;
      cell[width] = 1;
      cell[width + 1] = static_cast<float>(above) / static_cast<float>(size);
    }
    planes = relu(first(planes));
    by_color.push_back(head(relu(second(planes))).values);
  }
  return by_color;
}

SwapNetwork::SwapNetwork(const Json& file)
    : layers_(field_or(file, "format", int_field, 1) == 1
                  ? Layers(Embedded(file))
                  : Layers(elimination::CascadeNetwork(file))) {}

std::vector<std::vector<float>> SwapNetwork::all_values(const elimination::Board& board,
                                                        int colors) const {
  return std::visit([&](const auto& layers) { return layers.values(board, colors); }, layers_);
}

std::vector<float> SwapNetwork::values(const elimination::Board& board, int colors,
                                       int incoming) const {
  return all_values(board, colors).at(incoming);
}

std::vector<SwapNetwork::ValuedSwap> SwapNetwork::best_swaps(const elimination::Board& board,
                                                             int colors, int count) const {
  return varied_swaps(board, colors, count, count);
}

std::vector<SwapNetwork::ValuedSwap> SwapNetwork::varied_swaps(const elimination::Board& board,
                                                               int colors, int count,
                                                               int repeats) const {
  const std::vector<std::vector<float>> by_color = all_values(board, colors);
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
  const auto is_worse = [](const ValuedSwap& one, const ValuedSwap& other) {
    return one.value != other.value ? one.value < other.value : one.action > other.action;
  };
  std::ranges::make_heap(swaps, is_worse);
  std::vector<ValuedSwap> chosen;
  std::vector<int> uses(static_cast<std::size_t>(cells) * colors);
  for (; !swaps.empty() && std::ssize(chosen) < count; swaps.pop_back()) {
    std::ranges::pop_heap(swaps, is_worse);
    const int a = swaps.back().action / cells;
    const int b = swaps.back().action % cells;
    int& of_a = uses[a * colors + color_of[b]];
    int& of_b = uses[b * colors + color_of[a]];
    if (std::max(of_a, of_b) < repeats) {
      ++of_a;
      ++of_b;
      chosen.push_back(swaps.back());
    }
  }
  return chosen;
}

}  // namespace agon
