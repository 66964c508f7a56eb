// A league: one person's ladder, in which every version is its own team.
#pragma once

#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::ladder {

/// Takes a snapshot of each agent, builds it and adds it as a version. With `revision`, the agents'
/// files are taken from that revision of their git repository. Returns the new names. If one
/// cannot be added, this throws InputError, and none is added.
std::vector<std::string> add_to_league(const Ladder& ladder, const std::vector<std::string>& agents,
                                       const std::optional<std::string>& revision);

}  // namespace agon::judge::ladder
