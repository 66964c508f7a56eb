// Tables: who plays together, in a game of any number of seats, and who sits where.
#pragma once

#include "judge/tournament/formats/schedule.hpp"

#include <map>
#include <vector>

namespace agon::tournament {

/// Every way to choose `seats` of the entrants, in an order that a late agent only adds to. In a
/// gauntlet, those with the first entrant.
std::vector<Lineup> all_tables(int entrants, int seats, bool gauntlet);

/// The agents by seat in a table's game. Each run of as many games as seats shares a seed, and
/// takes every agent through every seat. Beyond two seats, who follows whom is drawn anew for each
/// seed.
std::vector<int> seated(Lineup table, const Slot& slot);

/// A Swiss for more than two seats. A bye is worth half the points: with several to give out each
/// round, and wins rarer, all of them would decide the event.
class TableSwiss {
 public:
  TableSwiss(int entrants, int seats) : seats_(seats), rows_(entrants) {}

  /// Counts the first `games` games of a round's tables, and tells whether all are played.
  bool record(const std::vector<Lineup>& tables, const Results& results, int round, int games);

  /// Goes down the standings, and fills each table from the agents just below, with those that have
  /// met its members least. Those left over have byes: the lowest among those with the fewest.
  [[nodiscard]] std::vector<Lineup> pair() const;

  [[nodiscard]] double points(int agent) const { return rows_.at(agent).points; }
  [[nodiscard]] int byes(int agent) const { return rows_.at(agent).byes; }

  /// The sum, over the rounds, of its opponents' mean points. A bye counts as meeting equals.
  [[nodiscard]] double buchholz(int agent) const;

 private:
  struct Row {
    double points = 0;
    int byes = 0;
    std::map<int, int> met;  ///< How often, by opponent.
  };

  [[nodiscard]] int meetings(int agent, const Lineup& table) const;

  int seats_;
  std::vector<Row> rows_;
};

}  // namespace agon::tournament
