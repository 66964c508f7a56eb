#include "judge/referee/catalog.hpp"
#include "judge/referee/external/game.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

const std::vector<GamePtr>& builtin_games() {
  static const std::vector<GamePtr> games{elimination_game(), tetris_game(), floodit_game(),
                                          blackjack_game()};
  return games;
}

GamePtr builtin_game(std::string_view name) {
  std::vector<std::string> names;
  for (const GamePtr& game : builtin_games()) {
    if (game->info().name == lower_case(name)) {
      return game;
    }
    names.push_back(game->info().name);
  }
  throw InputError(unknown_choice("game", name, names) +
                   ", or the path of a folder with a game.toml");
}

GamePtr find_game(std::string_view name, const fs::path& base) {
  const bool is_builtin = std::ranges::any_of(
      builtin_games(), [&](const GamePtr& game) { return game->info().name == lower_case(name); });
  std::error_code none;
  const bool is_path =
      name.find('/') != std::string_view::npos || (!name.empty() && fs::exists(base / name, none));
  return !is_builtin && is_path ? open_game(base / name) : builtin_game(name);
}

}  // namespace agon
