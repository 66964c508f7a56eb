#include <agon/games/floodit/board.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>

namespace agon::floodit {

Board Board::from_text(std::string_view text) {
  const std::string digits = lower_case(text);
  if (const auto bad = digits.find_first_not_of(kDigits); bad != std::string::npos) {
    throw InputError(cat("cell ", bad + 1, " is ", excerpt(text.substr(bad, 1)),
                         ", but colours are written 0 to 9 and a to f"));
  }
  Board board{.size = static_cast<int>(std::sqrt(digits.size()))};
  if (board.size * board.size != std::ssize(digits) || board.size < kMinSize ||
      board.size > kMaxSize) {
    throw InputError(cat("a board is a square of ", kMinSize, " to ", kMaxSize,
                         " rows, such as 144 cells for 12 by 12, but this one has ", digits.size(),
                         digits.size() == 1 ? " cell" : " cells"));
  }
  std::ranges::transform(digits, board.cells.begin(),
                         [](char digit) { return kDigits.find(digit); });
  return board;
}

Board Board::from_rows(const std::vector<std::string>& rows) {
  if (!std::ranges::all_of(rows,
                           [&](const std::string& row) { return row.size() == rows.size(); })) {
    throw InputError("each row of a board must have as many cells as there are rows");
  }
  return from_text(join(rows, ""));
}

int Board::colors_needed() const { return std::ranges::max(cells) + 1; }

std::string Board::text() const {
  std::string text(size * size, '0');
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    text[cell] = kDigits[cells[cell]];
  }
  return text;
}

std::vector<std::string> Board::rows() const {
  const std::string all = text();
  std::vector<std::string> rows(size);
  for (int row = 0; row < size; ++row) {
    rows[row] = all.substr(row * size, size);
  }
  return rows;
}

}  // namespace agon::floodit
