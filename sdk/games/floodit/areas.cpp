#include <agon/games/floodit/areas.hpp>

#include <algorithm>
#include <utility>

namespace agon::floodit {

/// Union-find, in which a cell's parent is never a later cell.
AreaMap::AreaMap(const Board& board) {
  const int size = board.size;
  std::array<std::uint16_t, kMaxCells> parent;  // NOLINT(*-member-init)
  const auto root = [&](int cell) {
    while (std::cmp_not_equal(parent[cell], cell)) {
      cell = parent[cell];
    }
    return cell;
  };
  for (int row = 0, cell = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column, ++cell) {
      const int left = cell - int{column > 0};
      const int up = row > 0 ? cell - size : cell;
      const int to_left = (cell - left) * int{board.cells[left] == board.cells[cell]};
      const int to_up = (cell - up) * int{board.cells[up] == board.cells[cell]};
      parent[cell] = cell - std::max(to_left, to_up);
      if (to_left * to_up != 0) {
        const auto [first, second] = std::minmax({root(left), root(up)});
        parent[second] = first;
      }
    }
  }
  sizes.resize(static_cast<std::size_t>(size) * size);
  int count = 0;
  for (int cell = 0; cell < size * size; ++cell) {
    area_of[cell] = count;
    area_of[cell] = area_of[parent[cell]];
    count += int{std::cmp_equal(parent[cell], cell)};
    ++sizes[area_of[cell]];
  }
  sizes.resize(count);
}

}  // namespace agon::floodit
