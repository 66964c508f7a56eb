// A player for a person in a browser.
//
// A server on its own thread shows the match and takes moves. It follows the game on a referee of
// its own, so it can refuse an illegal move instead of passing it on. It answers only at an address
// that holds the seat's token.
#pragma once

#include "judge/game/driver.hpp"

namespace agon::judge::web {

/// Starts the server and prints its address. It fits MatchHooks::add_human.
void add_human(MatchContext& match, const Player::Options& options);

}  // namespace agon::judge::web
