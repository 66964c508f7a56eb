// Which settings may change once a tournament has begun.
#pragma once

#include "judge/event/tournament/amendment.hpp"

namespace agon::judge::tournament {

/// `stored`, with the further games, rounds and agents of `wanted`. Any other difference is an
/// InputError that names it, except that an external game's files may differ if `game_may_change`.
/// An agent that has left need not be listed, and one that was replaced may be listed in any
/// version.
TournamentPlan extend(TournamentPlan stored, const Rulings& rulings, const TournamentPlan& wanted,
                      bool game_may_change);

}  // namespace agon::judge::tournament
