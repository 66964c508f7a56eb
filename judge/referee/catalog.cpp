#include "judge/referee/catalog.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

const std::vector<GamePtr>& builtin_games() {
  static const std::vector<GamePtr> games{elimination_game(), tetris_game(), floodit_game(),
                                          blackjack_game()};
  return games;
}

GamePtr find_game(std::string_view name) {
  std::vector<std::string> names;
  for (const GamePtr& game : builtin_games()) {
    if (game->info().name == lower_case(name)) {
      return game;
    }
    names.push_back(game->info().name);
  }
  throw InputError(unknown_choice("game", name, names));
}

}  // namespace agon
