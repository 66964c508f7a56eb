// The built-in games. Each has a source file in this folder, which defines its NAME_game().
#pragma once

#include "judge/game/game_type.hpp"

#include <agon/games/list.hpp>

namespace agon::judge {

#define AGON_DECLARE(name, Rules) GamePtr name##_game();
AGON_FOR_EACH_GAME(AGON_DECLARE)
#undef AGON_DECLARE

}  // namespace agon::judge
