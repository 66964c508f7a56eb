#include <agon/games/floodit/features.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>
#include <numeric>

namespace agon {
namespace {

using floodit::Board;

constexpr int kColorChannels = 6;

std::vector<int> depths_of(const Board& board) {
  const int size = board.size;
  std::vector<int> depths(static_cast<std::size_t>(size) * size, floodit::kMaxCells);
  depths[0] = 0;
  for (std::deque<int> queue{0}; !queue.empty();) {
    const int cell = queue.front();
    queue.pop_front();
    for (const int next :
         {cell % size > 0 ? cell - 1 : cell, (cell + 1) % size > 0 ? cell + 1 : cell,
          cell >= size ? cell - size : cell, cell + size < size * size ? cell + size : cell}) {
      const int change = board.cells[next] == board.cells[cell] ? 0 : 1;
      if (depths[cell] + change < depths[next]) {
        depths[next] = depths[cell] + change;
        queue.insert(change == 0 ? queue.begin() : queue.end(), next);
      }
    }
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
  for (int place = 0; place < floodit::kMaxColors; ++place) {
    channels[order[place]] = place % kColorChannels;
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
  Planes planes = stem_(inputs(board));
  planes.rectify();
  for (const auto& [first, second] : blocks_) {
    Planes inner = first(planes);
    inner.rectify();
    planes.add(second(inner));
    planes.rectify();
  }
  planes = hidden_(pooled(planes));
  planes.rectify();
  return head_(planes).values[0];
}

}  // namespace agon
