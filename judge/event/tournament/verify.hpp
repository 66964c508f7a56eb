// Checking that a tournament's folder is what it claims to be.
#pragma once

#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

struct Verification {
  long replayed = 0;
  std::vector<std::string> differences;
  std::vector<std::string> notes;  ///< What could not be checked, and why.
};

/// Replays every log on the game that judged it. Checks each log's seed, settings and agents
/// against the plan, the recorded pairings against the results, the kept files against their
/// hashes, and the stored standings against the logs. Throws InputError if the folder cannot be
/// read.
Verification verify(const Folder& folder, const GameSearch& search);

}  // namespace agon::judge::tournament
