// The standings that follow from a plan and its results. No I/O.
#pragma once

#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/rating/mean.hpp"
#include "judge/rating/ratings.hpp"

#include <map>
#include <vector>

namespace agon::judge::tournament {

struct Standing {
  struct Forfeits {
    int count = 0;
    Slot first;
  };

  int agent = 0;
  int rank = 1;
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int forfeits = 0;
  std::map<Verdict, Forfeits> causes;
  double think_ms = 0;
  double total_score = 0;
  stats::Mean score;  ///< One sample a seed.

  // Games of two or more.
  double points = 0;  ///< In a Swiss, with byes.
  stats::Rating rating;
  double buchholz = 0;
  int byes = 0;
  int rounds_survived = 0;  ///< In a knockout.

  /// Solo games: its score less that of the agent in the next row, seed by seed.
  stats::Mean lead;

  [[nodiscard]] double mean_score() const {
    return games > 0 ? total_score / games : stats::kUnknown;
  }
};

struct Standings {
  struct Meeting {
    double points = 0;
    int games = 0;
  };

  Schedule schedule;
  long matches = 0;
  std::vector<Standing> rows;                    ///< Best first.
  std::map<std::pair<int, int>, Meeting> cross;  ///< By agent and opponent.
  std::vector<std::vector<Tie>> bracket;         ///< Of a knockout, by round.
  int groups = 1;  ///< Of agents that have played and that games link.
};

Standings standings_of(const Plan& plan, const Results& results);

/// In a solo game: `agent`'s score less `other`'s, over the seeds that both have played.
stats::Mean paired_difference(const Results& results, int agent, int other);

}  // namespace agon::judge::tournament
