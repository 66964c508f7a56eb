// A Swiss. Points are game points. Byes go to the lowest agents among those with the fewest byes.
//
// With two seats, a round goes down the standings and gives each agent the nearest one below that
// it has not met. It passes over any opponent or bye that would force a rematch on others. A bye is
// worth winning every game.
//
// With more seats, each table is filled from the agents just below, with those that have met its
// members least. A bye is worth half the points: each round has several byes and wins are rarer, so
// full points for byes would decide the event.
#pragma once

#include "judge/event/tournament/formats/schedule.hpp"

namespace agon::judge::tournament {

class Swiss {
 public:
  Swiss(int entrants, int seats) : seats_(seats), rows_(entrants) {}

  /// Counts the first `games` games of each pairing of round `number`. Returns whether all of them
  /// have been played.
  bool record(const Round& round, const Results& results, int number, int games);

  /// The next round, with the byes last.
  [[nodiscard]] Round pair() const;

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

  [[nodiscard]] int meetings(int agent, const Lineup& others) const;
  /// The most pairs among `agents` that can be made with no rematch.
  [[nodiscard]] std::size_t fresh_pairs(const std::vector<int>& agents) const;
  [[nodiscard]] int choose_bye(const std::vector<int>& order) const;
  [[nodiscard]] Round fill_pairs(std::vector<int> order) const;
  [[nodiscard]] Round fill_tables(std::vector<int> order) const;

  int seats_;
  std::vector<Row> rows_;
};

}  // namespace agon::judge::tournament
