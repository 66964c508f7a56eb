// A Swiss. Points are game points, and a bye is worth winning every game of a pairing.
//
// Each round goes down the standings and gives each agent the nearest one below that it has not
// met, passing over any choice that would force a rematch on others. The bye goes to the lowest
// agent among those with the fewest byes, again unless that forces a rematch.
#pragma once

#include "judge/tournament/formats/schedule.hpp"

#include <vector>

namespace agon::tournament {

class Swiss {
 public:
  explicit Swiss(int entrants);

  /// Counts a round, finished or not, whose pairings have `games` games.
  void record(const Round& round, const std::vector<Tie>& ties, int games);

  [[nodiscard]] Round pair() const;

  [[nodiscard]] double points(int agent) const { return points_.at(agent); }
  [[nodiscard]] int byes(int agent) const { return byes_.at(agent); }

  /// The sum of its opponents' points. A bye counts as meeting an equal.
  [[nodiscard]] double buchholz(int agent) const;

 private:
  /// The most pairs among `agents` that can be made with no rematch.
  [[nodiscard]] std::size_t fresh_pairs(const std::vector<int>& agents) const;
  [[nodiscard]] int choose_bye(const std::vector<int>& order) const;

  std::vector<double> points_;
  std::vector<int> byes_;
  std::vector<std::vector<int>> opponents_;
  std::vector<std::vector<bool>> met_;
};

}  // namespace agon::tournament
