#include "judge/referee/builtin.hpp"
#include "judge/referee/catalog.hpp"
#include "judge/referee/tiles.hpp"

#include <agon/games/elimination/rules.hpp>

#include <iomanip>

namespace agon {
namespace {

struct EliminationHost {
  using Game = Elimination;

  /// The cells about to be swapped are in brackets.
  static std::string draw(const Game& game, const Game::State& state, const Game::Action* next,
                          bool color) {
    const int size = game.options().size;
    const auto [r1, c1, r2, c2] =
        next != nullptr ? game.num_to_coord(*next) : Game::Coords{-1, -1, -1, -1};
    std::string text = "  ";
    for (int column = 0; column < size; ++column) {
      text += cat(std::setw(3), column);
    }
    for (int row = 0; row < size; ++row) {
      text += cat('\n', std::setw(2), row, ' ');
      for (int column = 0; column < size; ++column) {
        const bool swapped = (row == r1 && column == c1) || (row == r2 && column == c2);
        const int cell = state.board.at(row, column);
        const std::string label = swapped ? cat('[', cell, ']') : cat(' ', cell, ' ');
        text += tile(swapped && color ? "\x1b[1;7m" + label : label, cell, color);
      }
    }
    return text + '\n';
  }

  static std::string describe(const Game& game, Game::Action action) {
    const auto [r1, c1, r2, c2] = game.num_to_coord(action);
    return cat("swap (", r1, ',', c1, ") and (", r2, ',', c2, ')');
  }
};

}  // namespace

GamePtr elimination_game() { return std::make_shared<BuiltinGame<EliminationHost>>(); }

}  // namespace agon
