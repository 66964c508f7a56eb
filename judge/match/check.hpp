// `agon check`: trying an agent briefly, or looking for faults in a game's own rules.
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
/// first fault. If `log` is given, the last of those matches is written to it. A match also stops
/// after `most_ms`.
std::vector<Finding> check_agent(const MatchSettings& settings, const Agent& agent,
                                 const Agent& opponent, int turns, const fs::path& log = {},
                                 double most_ms = INFINITY);

/// One row of the report on a class.
struct CheckedAgent {
  std::string name;
  std::string language;
  bool is_built = false;
  std::vector<Finding> findings;  ///< Empty if it was not built.
  std::string detail;             ///< Why it cannot play; empty if it can.
  std::string advice;
  std::vector<std::string> same_as;  ///< The other agents with the same files.
  std::string started;               ///< As in its Recipe.
};

/// Checks each of the prepared agents, `jobs` at once. With no `opponent`, each plays itself.
std::vector<CheckedAgent> check_class(const MatchSettings& settings,
                                      const std::vector<Agent>& agents, const Agent* opponent,
                                      int turns, int jobs);

/// Plays `games` games with random moves, and plays each again: as it was, with malformed actions,
/// and with a forfeit. Returns the first problem of each kind. Throws InputError if it can find no
/// move to play.
std::vector<GameProblem> check_game(const MatchSettings& settings, int games);

/// For a starter, in a game whose observations have no list "legal": an action that was legal all
/// through a trial game, if one is found. Null if the game has that list.
std::optional<Json> fallback_action(const GamePtr& game);

}  // namespace agon::judge
