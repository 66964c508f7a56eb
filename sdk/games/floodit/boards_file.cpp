#include <agon/games/floodit/boards_file.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <algorithm>

namespace agon::floodit {
namespace {

/// A line that holds more than blanks and a comment.
struct Line {
  int number = 0;
  std::vector<std::string_view> words;

  [[noreturn]] void fail(const std::string& reason) const {
    throw InputError(cat("line ", number, ": ", reason));
  }

  [[nodiscard]] int integer(std::string_view word, std::string_view what, int min, int max) const {
    const auto value = parse_number<int>(word);
    if (!value || *value < min || *value > max) {
      fail(cat(what, " must be a whole number from ", min, " to ", max, ", not ",
               excerpt(word, 20)));
    }
    return *value;
  }
};

std::vector<Line> filled_lines(std::string_view text) {
  constexpr std::string_view kGaps = " \t,;\"\x1A";
  std::vector<Line> lines;
  int number = 0;
  for (std::string_view rest : split(text, '\n')) {
    Line line{++number};
    rest = without_bom(rest.substr(0, rest.find('#')));
    for (auto at = rest.find_first_not_of(kGaps); at != std::string_view::npos;) {
      const auto end = rest.find_first_of(kGaps, at);
      line.words.push_back(rest.substr(at, end - at));
      at = rest.find_first_not_of(kGaps, end);
    }
    if (!line.words.empty()) {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

Board board_on_line(const Line& line, bool from_one) {
  if (line.words.size() > 1) {
    line.fail(
        "a board is one word of digits and letters; remove the gaps, or put # before a remark");
  }
  std::string cells = lower_case(line.words[0]);
  const std::string_view digits = from_one ? "123456789abcdefg" : kDigits;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::size_t color = digits.find(cells[at]);
    if (color == std::string_view::npos) {
      line.fail(cat("cell ", at + 1, " is ", excerpt(line.words[0].substr(at, 1)),
                    ", but the colours of this file are ", digits.front(), " to 9 and a to ",
                    digits.back(), "; put # before a remark"));
    }
    cells[at] = kDigits[color];
  }
  try {
    return Board::from_text(cells);
  } catch (const InputError& error) {
    line.fail(error.what());
  }
}

/// Reads the board whose header is `*line`, and leaves `line` after it.
ListedBoard board_after_header(std::vector<Line>::const_iterator& line,
                               std::vector<Line>::const_iterator end) {
  const Line& header = *line++;
  if (header.words.size() != 3) {
    header.fail("expected the rows, columns and colours of a board, such as 12 12 6");
  }
  const int size = header.integer(header.words[0], "the rows", kMinSize, kMaxSize);
  if (header.integer(header.words[1], "the columns", kMinSize, kMaxSize) != size) {
    header.fail("a board must have as many columns as rows");
  }
  const int colors = header.integer(header.words[2], "the colours", kMinColors, kMaxColors);
  ListedBoard listed{{.size = size}};
  for (int filled = 0; filled < size * size; ++line) {
    if (line == end) {
      header.fail(
          cat("this board needs ", size * size, " cells, but the file ends after ", filled));
    }
    const auto total = filled + std::ssize(line->words);
    // Without this check, the optimum after the board could be mistaken for a missing last cell.
    const bool lone_last =
        total == size * size && line->words.size() == 1 && std::prev(line)->words.size() > 1;
    if (total > size * size || lone_last) {
      (lone_last ? *std::prev(line) : *line)
          .fail(cat("the board of line ", header.number, " needs ", size * size, " cells, not ",
                    lone_last ? filled : total));
    }
    for (const std::string_view word : line->words) {
      listed.board.cells[filled++] = line->integer(word, "a cell", 1, colors) - 1;
    }
  }
  if (line != end && line->words.size() == 1) {
    // Published collections write 0 or -1 for an unknown optimum.
    const int optimum = line->integer(line->words[0], "the known optimum", -1, kMaxCells);
    listed.optimum = optimum > 0 ? std::optional(optimum) : std::nullopt;
    ++line;
  }
  return listed;
}

}  // namespace

std::vector<ListedBoard> parse_boards(std::string_view text) {
  const std::vector<Line> lines = filled_lines(text);
  if (lines.empty()) {
    throw InputError("it holds no board; write one a line, such as 012120201 for 3 by 3");
  }
  std::vector<ListedBoard> boards;
  if (lines[0].words.size() == 3 && lines[0].words[0].size() <= 2) {
    for (auto line = lines.begin(); line != lines.end();) {
      boards.push_back(board_after_header(line, lines.end()));
    }
    return boards;
  }
  const bool from_one = std::ranges::all_of(
      lines, [](const Line& line) { return line.words[0].find('0') == std::string_view::npos; });
  boards.reserve(lines.size());
  for (const Line& line : lines) {
    boards.push_back({board_on_line(line, from_one)});
  }
  return boards;
}

std::vector<ListedBoard> read_boards(const std::string& path) {
  const std::string text = read_text_file(path, std::size_t{32} << 20U);
  try {
    return parse_boards(text);
  } catch (const InputError& error) {
    throw InputError(cat(printable(path), ": ", error.what()));
  }
}

std::vector<Assignments> read_board_options(const std::string& path) {
  std::vector<Assignments> options;
  for (const ListedBoard& listed : read_boards(path)) {
    options.push_back({{"board", listed.board.text()}});
  }
  return options;
}

}  // namespace agon::floodit
