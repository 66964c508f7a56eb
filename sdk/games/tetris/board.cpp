#include <agon/games/tetris/board.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <algorithm>

namespace agon::tetris {

Board::Board(const std::vector<std::string>& rows) {
  require_range("the number of rows", std::ssize(rows), kHeight, kHeight);
  for (int y = 0; y < kHeight; ++y) {
    const std::string& row = rows[y];
    if (row.size() != kWidth || row.find_first_not_of("#.") != std::string::npos) {
      throw InputError(cat("a row is ", kWidth, " characters, '#' or '.', not ", excerpt(row)));
    }
    for (int x = 0; x < kWidth; ++x) {
      words_[x % kWords] |= Word{row[x] == '#' ? 1U : 0U} << (x / kWords * 32 + y);
    }
  }
}

std::vector<std::string> Board::rows() const {
  std::vector<std::string> rows(kHeight, std::string(kWidth, '.'));
  for (int x = 0; x < kWidth; ++x) {
    for (Rows left = column(x); left != 0; left &= left - 1) {
      rows[std::countr_zero(left)][x] = '#';
    }
  }
  return rows;
}

bool Board::fits(const Piece& piece) const {
  return std::ranges::all_of(piece.cells(), [this](Cell cell) {
    return cell.x >= 0 && cell.x < kWidth && cell.y < kHeight &&
           (cell.y < 0 || !at(cell.x, cell.y));
  });
}

}  // namespace agon::tetris
