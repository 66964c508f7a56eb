// `agon check` without agents: looks for faults in a game's own rules.
#pragma once

#include "judge/match/spec.hpp"

namespace agon::judge {

struct GameProblem {
  std::string kind;  ///< "crash", "endless", "unrepeatable" or "refusal".
  std::string seed;
  int seats = 0;
  std::string detail;
};

/// Plays `games` games with random moves, and plays each again: as it was, with malformed actions,
/// and with a forfeit. Returns the first problem of each kind. Throws InputError if it can find no
/// move to play.
std::vector<GameProblem> check_game(const MatchSettings& settings, int games);

}  // namespace agon::judge
