#include <agon/games/floodit/areas.hpp>

namespace agon::floodit {

AreaMap::AreaMap(const Board& board) {
  constexpr std::uint16_t kNone = 0xFFFF;
  area_of.fill(kNone);
  const int size = board.size;
  std::vector<int> cells;
  for (int first = 0; first < size * size; ++first) {
    const auto join = [&](bool on_board, int cell) {
      if (on_board && area_of[cell] == kNone && board.cells[cell] == board.cells[first]) {
        area_of[cell] = static_cast<std::uint16_t>(sizes.size());
        cells.push_back(cell);
      }
    };
    cells.clear();
    join(true, first);
    for (std::size_t next = 0; next != cells.size();) {
      const int cell = cells[next++];
      join(cell % size > 0, cell - 1);
      join(cell % size < size - 1, cell + 1);
      join(cell >= size, cell - size);
      join(cell < size * (size - 1), cell + size);
    }
    if (!cells.empty()) {
      sizes.push_back(static_cast<int>(cells.size()));
    }
  }
}

}  // namespace agon::floodit
