// The built-in games.
#pragma once

#include "judge/referee/referee.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace agon {

using GamePtr = std::shared_ptr<const GameType>;

const std::vector<GamePtr>& builtin_games();

/// Throws an InputError that lists the games.
GamePtr find_game(std::string_view name);

// One for each file of games/.
GamePtr blackjack_game();
GamePtr elimination_game();
GamePtr floodit_game();
GamePtr tetris_game();

}  // namespace agon
