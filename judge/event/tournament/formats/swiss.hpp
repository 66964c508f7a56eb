// A Swiss. Points are game points. Byes go to the lowest agents among those with the fewest byes.
//
// With two seats, a round goes down the standings and gives each agent the nearest one below that
// it has not met. It passes over any opponent or bye that would force a rematch on others. A bye is
// worth winning every game.
//
// With more seats, each table is filled from the agents just below, with those that have met its
// members least. A bye is worth half the points: each round has several byes and wins are rarer, so
// full points for byes would decide the event.
//
// An agent that has left is not paired, and its opponents' remaining games with it are worth as
// much as those of a bye. An agent that has forfeited every game is the last to get a bye, and it
// earns nothing from one.
#pragma once

#include "judge/event/tournament/formats/pairer.hpp"

namespace agon::judge::tournament {

/// The games of the pairing at `slot` that `agent` is given because an opponent has left.
int walkovers_of(int agent, const Lineup& table, Slot slot, int games, const Results& results,
                 const Rulings& rulings);

/// Both arguments must outlive the result.
std::unique_ptr<Pairer> make_swiss(const TournamentPlan& plan, const Rulings& rulings);

}  // namespace agon::judge::tournament
