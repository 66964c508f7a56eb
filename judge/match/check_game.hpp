// `agon check` without agents: looks for faults in a game's own rules.
#pragma once

#include "judge/match/spec.hpp"

namespace agon::judge {

/// Plays `games` games with random moves, and plays each again: as it was, with malformed actions,
/// and with a forfeit. Returns the first problem of each kind. Throws InputError if it can find no
/// move to play.
std::vector<GameProblem> check_game(const MatchSettings& settings, int games);

/// For a starter, in a game whose observations have no list "legal": an action that was legal all
/// through a trial game, if one is found. Null if the game has that list.
std::optional<Json> fallback_action(const GamePtr& game);

}  // namespace agon::judge
