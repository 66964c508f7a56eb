#include "tests/sdk/messages.hpp"
#include "tests/support/data.hpp"

#include <agon/games/floodit/boards_file.hpp>

namespace agon::test {
namespace {

std::string cells_of(std::string_view text) {
  std::string all;
  for (const floodit::ListedBoard& listed : floodit::parse_boards(text)) {
    all += listed.board.text() + ' ';
  }
  return all;
}

}  // namespace

TEST_CASE("a board a line counts from 1 unless the file holds a 0") {
  CHECK(cells_of("1221\n3G1a") == "0110 2f09 ");
  CHECK(cells_of("1221\n301A\n") == "1221 301a ");
  CHECK(cells_of("# 100 boards\n\n  1221 # 0\n\"123123123\",\n") == "0110 012012012 ");
}

TEST_CASE("a board with a header may span lines, and others may follow") {
  CHECK(cells_of("# two\n2 2 12\n1 12\n10\t2\n3\n2,2,2\n1,2,2,1\n") == "0b91 0110 ");
  CHECK(cells_of("2 2 3\n1\n2\n3\n1\n") == "0120 ");
  const std::string sample = data_path("floodit/with-header.txt");
  CHECK(floodit::read_boards(sample).at(0).optimum == 4);
  CHECK(floodit::read_board_options(sample) == std::vector{Assignments{{"board", "012123230"}}});
}

TEST_CASE("an error names the line of the bad board") {
  for (const auto& [text, message] : {
           std::pair{"1221\n\n12211\n", "line 3: a board is a square"},
           {"1221\n12x1\n", "line 2: cell 3 is 'x'"},
           {"0110\n011g\n", "line 2: cell 4 is 'g'"},
           {"1221\n12 21\n", "line 2: a board is one word"},
           {"# only a remark\n", "holds no board"},
           {"2 3 4\n1 2 3 4 1 2\n", "line 1: a board must have as many columns as rows"},
           {"2 2 3\n1 2 3 0\n", "line 2: a cell must be a whole number from 1 to 3, not '0'"},
           {"2 2 3\n1 2 3\n", "line 1: this board needs 4 cells, but the file ends after 3"},
           {"2 2 3\n1 2 3\n2\n", "line 2: the board of line 1 needs 4 cells, not 3"},
           {"2 2 3\n1 2 3 1 2\n", "line 2: the board of line 1 needs 4 cells, not 5"},
           {"2 2 3\n1 2 3 1\n3\n1 2\n", "line 4: expected the rows, columns and colours"},
       }) {
    check_refused([text = text] { floodit::parse_boards(text); }, message);
  }
}

}  // namespace agon::test
