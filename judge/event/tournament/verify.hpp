// Checking that a tournament's folder is what it claims to be.
#pragma once

#include "judge/event/results/verification.hpp"
#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

/// Checks each log's seed, settings and agents against the plan, the recorded pairings against the
/// results, the copies against their hashes, and the stored standings against the logs.
void verify(const Folder& folder, const GameSearch& search, Verification& found);

}  // namespace agon::judge::tournament
