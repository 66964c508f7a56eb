// Tables: who plays together, in a game of any number of seats, and who sits where.
#pragma once

#include "judge/event/tournament/results.hpp"

#include <vector>

namespace agon::judge::tournament {

/// The agents of a pairing. In a game of several seats, a lineup of one agent is a bye.
using Lineup = std::vector<int>;
/// A pairing's number is its index here.
using Round = std::vector<Lineup>;

/// The number of ways to choose `seats` of the entrants. In a gauntlet, of those with the first
/// entrant.
double count_tables(int entrants, int seats, bool gauntlet);

/// One of those tables, by its number from 0. A late agent only adds tables at the end.
Lineup table_at(int number, int seats, bool gauntlet);

/// The agents by seat in a table's game. Each run of as many games as seats shares a seed, and
/// takes every agent through every seat. Beyond two seats, who follows whom is drawn anew for each
/// seed.
std::vector<int> seated(Lineup table, const Slot& slot);

/// The reverse of seated().
Lineup lineup_of(const std::vector<int>& seats, const Slot& slot);

}  // namespace agon::judge::tournament
