// A seat for a person in a browser.
//
// A server on a thread of its own shows the match and takes moves, and to the match loop it looks
// like any agent. It follows the game on a referee of its own, with which it refuses an illegal
// move instead of passing it on. Only an address that holds the seat's token is answered.
#pragma once

#include "judge/match/match.hpp"
#include "judge/seat/seat.hpp"

#include <memory>

namespace agon::web {

/// Starts the server and prints its address.
std::unique_ptr<Seat> open_human_seat(EventLoop& loop, const MatchSettings& settings, int seat,
                                      MatchWatchers& watchers);

}  // namespace agon::web
