// Knockouts. Agents are seeded in the order in which they entered.
#pragma once

#include "judge/event/tournament/formats/pairer.hpp"

namespace agon::judge::tournament {

/// The rounds of a single knockout of two seats.
int knockout_rounds(int entrants);

/// The entrants from the best seed down. Those that could not be built come last.
std::vector<int> seeding_of(const TournamentPlan& plan);

/// The state of the pairing at `slot`. Its best `advancing` agents reach the next round.
Tie tie_of(const Lineup& agents, int advancing, Slot slot, const Results& results,
           const TournamentPlan& plan, const Rulings& rulings);

// The arguments of these two must outlive the result.

/// A single or double knockout of two seats. The best seeds get the byes, and meet as late as
/// possible. In a double knockout the final is played twice if the agent from the losers' bracket
/// wins it, because an agent is out only after two losses.
std::unique_ptr<Pairer> make_bracket(const TournamentPlan& plan, const Rulings& rulings);

/// A knockout of tables with more than two seats. The better half of each table goes on, or the
/// largest smaller share that divides the seats. The best seeds get the byes, and the last table
/// decides the top places.
std::unique_ptr<Pairer> make_table_knockout(const TournamentPlan& plan, const Rulings& rulings);

}  // namespace agon::judge::tournament
