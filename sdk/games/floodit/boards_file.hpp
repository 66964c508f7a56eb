// Files of Flood-It boards. docs/games/floodit.md describes the two forms.
#pragma once

#include <agon/games/floodit/board.hpp>
#include <agon/settings.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace agon::floodit {

struct ListedBoard {
  Board board;
  std::optional<int> optimum;  ///< The length of a shortest solution, if the file states it.
};

/// The boards in the text of a file, at least one. Throws an InputError that names the line.
std::vector<ListedBoard> parse_boards(std::string_view text);

/// Like parse_boards(), from the file at `path`.
std::vector<ListedBoard> read_boards(const std::string& path);

/// For each board of a file, the game option `board` with that board as its value.
std::vector<Assignments> read_board_options(const std::string& path);

}  // namespace agon::floodit
