// The built-in games. Each has a source file in this folder.
#pragma once

#include "judge/game/game_type.hpp"

namespace agon::judge {

GamePtr blackjack_game();
GamePtr elimination_game();
GamePtr floodit_game();
GamePtr tetris_game();

}  // namespace agon::judge
