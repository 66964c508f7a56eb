// Checking that a ladder's folder is what it claims to be.
#pragma once

#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::ladder {

/// Replays the log of every finished match, and checks its seed, its versions and its result
/// against the database, from which the standings are computed. Checks the agents' copies too.
void verify(const Ladder& ladder, Verification& found);

}  // namespace agon::judge::ladder
