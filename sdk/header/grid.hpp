// The picture of a position, which a game's draw() fills in. docs/external-games.md describes what
// it shows.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

namespace agon {

struct Picture {
  struct Cell {
    int x = 0;
    int y = 0;
    std::string color;  ///< A CSS colour, "seat0" to "seat7", "wall" or "fog".
    std::string label;
  };
  struct Piece {
    int id = 0;  ///< A piece that keeps its id slides to its next cell.
    int x = 0;
    int y = 0;
    int seat = -1;  ///< It gives the colour; -1 for none.
    std::string label;
  };
  struct Click {
    int piece = -1;
    int x = 0;
    int y = 0;
    std::vector<std::byte> action;
  };

  int width = 0;  ///< With no width, only `text` is shown.
  int height = 0;
  std::vector<Cell> cells;
  std::vector<Piece> pieces;
  std::string text;
  std::vector<Click> clicks;
  /// If true, a person gives several pieces their orders, and then sends them as one action. Each
  /// order adds the fields in which its action differs from `Action{}`.
  bool collects_orders = false;
};

/// The picture for a terminal. Throws InputError if a side has more than 256 cells.
std::string text_of(const Picture& picture);

template <class Action>
struct Grid : Picture {
  /// A click on that cell plays `action`.
  void click(int x, int y, const Action& action) { click(-1, x, y, action); }

  /// The same for a click on the piece with that id, and then on the cell.
  void click(int piece, int x, int y, const Action& action) {
    Click& added = clicks.emplace_back(Click{piece, x, y, std::vector<std::byte>(sizeof action)});
    std::memcpy(added.action.data(), &action, sizeof action);
  }
};

}  // namespace agon
