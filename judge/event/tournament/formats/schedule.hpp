// Who meets whom. The rounds follow from the plan and the results alone, and nothing here does I/O,
// so any machine works out the same ones at any time.
#pragma once

#include "judge/event/tournament/results.hpp"

#include <optional>
#include <vector>

namespace agon::judge::tournament {

struct Plan;

/// The agents of a pairing. In a game of several seats, a lineup of one agent is a bye.
using Lineup = std::vector<int>;
/// A pairing's number is its place here.
using Round = std::vector<Lineup>;

struct Schedule {
  /// By round, up to the first whose pairings depend on games not yet played.
  std::vector<Round> rounds;
  int total_rounds = 1;
  long total_matches = 0;  ///< Over the whole tournament.
};

Schedule schedule_of(const Plan& plan, const Results& results);

/// A round's matches in the order of play: seed by seed, so that early standings are balanced.
std::vector<Slot> slots_of(const Plan& plan, const Schedule& schedule, int round);

/// The agents of a match, by seat.
std::vector<int> seats_of(const Schedule& schedule, const Slot& slot);

/// The first round with a match still to play; nothing if the tournament is over.
std::optional<int> open_round(const Plan& plan, const Schedule& schedule, const Results& results);

}  // namespace agon::judge::tournament
