#include <agon/games/floodit/areas.hpp>
#include <agon/games/floodit/features.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace agon {
namespace {

using floodit::Board;

constexpr int kColorChannels = 6;

std::vector<int> depths_of(const Board& board) {
  const floodit::AreaMap map(board);
  const floodit::AreaGraph<floodit::kMaxWords> graph(board, map);
  std::vector<int> by_area(map.sizes.size());
  auto flood = graph.start();
  for (int depth = 1; flood.border.any(); ++depth) {
    flood.border.for_each([&](int area) { by_area[area] = depth; });
    graph.take(flood, flood.border);
  }
  std::vector<int> depths(static_cast<std::size_t>(board.size) * board.size);
  for (std::size_t cell = 0; cell < depths.size(); ++cell) {
    depths[cell] = by_area[map.area_of[cell]];
  }
  return depths;
}

/// By colour, its channel.
std::array<int, floodit::kMaxColors> color_channels(const Board& board,
                                                    const std::vector<int>& depths) {
  std::array<std::pair<int, int>, floodit::kMaxColors> deepest_and_sum{};
  for (std::size_t cell = 0; cell < depths.size(); ++cell) {
    auto& [deepest, sum] = deepest_and_sum[board.cells[cell]];
    deepest = std::max(deepest, depths[cell]);
    sum += depths[cell];
  }
  std::array<int, floodit::kMaxColors> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int color) { return deepest_and_sum[color]; });
  std::array<int, floodit::kMaxColors> channels{};
  for (int rank = 0; rank < floodit::kMaxColors; ++rank) {
    channels[order[rank]] = rank % kColorChannels;
  }
  return channels;
}

/// One cell with each channel's mean, then each channel's maximum. No value is negative.
Planes pooled(const Planes& in) {
  Planes out(1, 2 * in.channels);
  const int cells = in.size * in.size;
  float* means = out.cell(0);
  float* maxima = means + in.channels;
  for (int cell = 0; cell < cells; ++cell) {
    for (int channel = 0; channel < in.channels; ++channel) {
      means[channel] += in.cell(cell)[channel] / static_cast<float>(cells);
      maxima[channel] = std::max(maxima[channel], in.cell(cell)[channel]);
    }
  }
  return out;
}

}  // namespace

Planes FloodItNetwork::inputs(const Board& board) {
  const std::vector<int> depths = depths_of(board);
  const auto channels = color_channels(board, depths);
  const int deepest = std::ranges::max(depths);
  Planes planes(board.size, kInputs);
  for (int index = 0; index < board.size * board.size; ++index) {
    float* cell = planes.cell(index);
    const int depth = depths[index];
    cell[depth == 0 ? kColorChannels : channels[board.cells[index]]] = 1;
    cell[kColorChannels + 1] = depth == 1 ? 1 : 0;
    cell[kColorChannels + 2] = depth == deepest ? 1 : 0;
    cell[kColorChannels + 3] = static_cast<float>(depth) / 4;
  }
  return planes;
}

FloodItNetwork::FloodItNetwork(const Json& file) {
  if (field_or(file, "format", int_field, 1) > 1) {
    dense_.emplace(file, floodit::kFeatures);
    return;
  }
  stem_ = Convolution(file, "stem", kInputs);
  const int width = stem_.outputs();
  while (field(file, "tensors").contains(cat("blocks.", blocks_.size(), ".first.weight"))) {
    const std::string name = cat("blocks.", blocks_.size());
    blocks_.push_back({Convolution(file, name + ".first", width, width),
                       Convolution(file, name + ".second", width, width)});
  }
  hidden_ = Convolution(file, "hidden", 2 * width);
  head_ = Convolution(file, "head", hidden_.outputs(), 1);
}

float FloodItNetwork::moves_needed(const Board& board) const {
  if (dense_) {
    return (*dense_)(floodit::features(board));
  }
  Planes planes = relu(stem_(inputs(board)));
  for (const auto& [first, second] : blocks_) {
    planes = relu(second(relu(first(planes))) + planes);
  }
  return head_(relu(hidden_(pooled(planes)))).values[0];
}

}  // namespace agon
