// The driver of a game that has a Referee. In each round the referee names a set of seats, so solo,
// alternating and simultaneous games are all one loop.
#pragma once

#include "judge/game/driver.hpp"

namespace agon::judge {

std::unique_ptr<GameDriver> make_turn_driver(MatchContext& match);

}  // namespace agon::judge
