#include <agon/games/elimination/cascade_network.hpp>

#include <array>

namespace agon::elimination {
namespace {

/// How far the columns to the left, in the middle and to the right fall.
constexpr std::array<std::array<int, 3>, 7> kFalls{
    {{1, 0, 0}, {1, 1, 0}, {0, 1, 1}, {0, 0, 1}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}}};

/// Reads a board's colours, and -1 outside it.
struct ColorsOf {
  const Board* board = nullptr;
  int size = board->size();

  int operator()(int row, int column) const {
    return row >= 0 && row < size && column >= 0 && column < size ? board->at(row, column) : -1;
  }
};

}  // namespace

Planes CascadeNetwork::board_inputs(const Board& board) {
  const ColorsOf at{&board};
  Planes planes(at.size, kBoardInputs);
  for (int index = 0; index < at.size * at.size; ++index) {
    const int row = index / at.size;
    const int column = index % at.size;
    const float depth = static_cast<float>(row) / kMaxSize;
    float* cell = planes.cell(index);
    const float* above = row > 0 ? planes.cell(index - at.size) : cell;
    for (const auto& [left, middle, right] : kFalls) {
      const int color = at(row - middle, column);
      const bool lines_up =
          color >= 0 && at(row - left, column - 1) == color && at(row - right, column + 1) == color;
      *cell++ = *above++ + (lines_up ? 1.0F : 0);
      *cell++ = *above++ + (lines_up ? depth : 0);
    }
    for (const int below : {1, 2, 4}) {
      *cell++ = at(row + below, column) == at(row, column) ? 1 : 0;
    }
    cell[0] = depth;
    cell[1] = 1;
  }
  return planes;
}

Planes CascadeNetwork::run_inputs(const Board& board, int incoming) {
  const ColorsOf at{&board};
  Planes planes(at.size, kRunInputs);
  for (int index = 0; index < at.size * at.size; ++index) {
    const int row = index / at.size;
    const int column = index % at.size;
    const auto reach = [&](int down, int right) {
      const bool one = at(row + down, column + right) == incoming;
      return one ? 1 + int{at(row + 2 * down, column + 2 * right) == incoming} : 0;
    };
    for (const int down : {0, 1}) {
      const int before = reach(-down, down - 1);
      const int after = reach(down, 1 - down);
      float* cell = planes.cell(index) + down * kRunInputs / 2;
      for (const bool holds : {true, before >= 1, before >= 2, after >= 1, after >= 2}) {
        *cell++ = holds && before + after >= 2 ? 1 : 0;
      }
    }
  }
  return planes;
}

CascadeNetwork::CascadeNetwork(const Json& file)
    : first_(file, "first", kBoardInputs),
      second_(file, "second", first_.outputs()),
      runs_(file, "runs", kRunInputs, second_.outputs()),
      hidden_(file, "hidden", second_.outputs()),
      head_(file, "head", hidden_.outputs(), 1) {}

std::vector<std::vector<float>> CascadeNetwork::values(const Board& board, int colors) const {
  const Planes shared = second_(relu(first_(board_inputs(board))));
  std::vector<std::vector<float>> by_color;
  for (int color = 0; color < colors; ++color) {
    const Planes both = relu(runs_(run_inputs(board, color)) + shared);
    by_color.push_back(head_(relu(hidden_(both))).values);
  }
  return by_color;
}

}  // namespace agon::elimination
