// What `agon check` prints for several agents.
#pragma once

#include "judge/match/check.hpp"

namespace agon::judge {

/// A table with a row for each agent, and then the full error of each that cannot play.
std::string class_report(const std::vector<CheckedAgent>& rows);

}  // namespace agon::judge
