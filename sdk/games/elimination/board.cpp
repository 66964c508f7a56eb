#include <agon/games/elimination/board.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <iomanip>
#include <ostream>

namespace agon::elimination {

Board::Board(const std::vector<std::string>& rows) : Board() {
  if (rows.size() < kMinSize || rows.size() > kMaxSize) {
    throw InputError(cat("a board has ", kMinSize, " to ", kMaxSize, " rows, not ", rows.size()));
  }
  std::fill_n(columns(), rows.size(), 0);
  int shift = 0;
  for (const std::string& row : rows) {
    const auto is_color = [](char digit) {
      return static_cast<unsigned char>(digit - '0') < kMaxColors;
    };
    if (row.size() != rows.size() || !std::ranges::all_of(row, is_color)) {
      throw InputError(
          cat("the row ", excerpt(row), " is not ", rows.size(), " digits below ", kMaxColors));
    }
    Word* column = columns();
    for (const char digit : row) {
      *column++ |= static_cast<Word>(digit - '0') << shift;
    }
    shift += kCellBits;
  }
}

int Board::size() const {
  return static_cast<int>(std::find(columns(), columns() + kMaxSize, kPadding) - columns());
}

std::vector<std::string> Board::rows() const {
  const auto count = static_cast<std::size_t>(size());
  std::vector<std::string> result(count, std::string(count, '0'));
  for (std::size_t column = 0; column < count; ++column) {
    Word word = columns()[column];
    for (std::string& row : result) {
      row[column] = static_cast<char>('0' + (word & kCell));
      word >>= kCellBits;
    }
  }
  return result;
}

std::ostream& operator<<(std::ostream& out, const Board& board) {
  const int size = board.size();
  out << "   ";
  for (int column = 0; column < size; ++column) {
    out << std::setw(3) << column;
  }
  for (int row = 0; row < size; ++row) {
    out << '\n' << std::setw(2) << row << '|';
    for (int column = 0; column < size; ++column) {
      out << std::setw(3) << board.at(row, column);
    }
  }
  return out << '\n';
}

}  // namespace agon::elimination
