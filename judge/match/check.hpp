// Trying an agent briefly, for `agon check`.
#pragma once

#include "judge/match/spec.hpp"

namespace agon::judge {

/// How an agent did in one seat.
struct Finding {
  int seat = 0;
  SeatResult result;
  std::string advice;  ///< What to do about a fault.
};

/// Plays `turns` moves with `agent` in each seat and `opponent` in the others, up to the agent's
/// first fault.
std::vector<Finding> check_agent(const MatchSettings& settings, const Agent& agent,
                                 const Agent& opponent, int turns);

}  // namespace agon::judge
