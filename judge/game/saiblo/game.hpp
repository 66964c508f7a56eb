// A game that was written for the Saiblo platform, and runs here unchanged. See docs/saiblo.md.
#pragma once

#include "judge/game/external/game.hpp"

namespace agon::judge::saiblo {

GamePtr make_game(GameOrigin origin, GameSearch search);

}  // namespace agon::judge::saiblo
