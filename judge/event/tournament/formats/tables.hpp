// Tables: who plays together, in a game of any number of seats, and who sits where.
#pragma once

#include "judge/event/tournament/formats/schedule.hpp"

#include <vector>

namespace agon::judge::tournament {

/// Every way to choose `seats` of the entrants, in an order that a late agent only adds to. In a
/// gauntlet, those with the first entrant.
std::vector<Lineup> all_tables(int entrants, int seats, bool gauntlet);

/// The agents by seat in a table's game. Each run of as many games as seats shares a seed, and
/// takes every agent through every seat. Beyond two seats, who follows whom is drawn anew for each
/// seed.
std::vector<int> seated(Lineup table, const Slot& slot);

}  // namespace agon::judge::tournament
