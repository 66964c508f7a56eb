// The standings that follow from the state of a tournament. No I/O.
#pragma once

#include "judge/event/tournament/tournament.hpp"
#include "judge/rating/mean.hpp"
#include "judge/rating/ratings.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace agon::judge::tournament {

struct Standing {
  struct Forfeits {
    int count = 0;
    Slot first;
  };

  int agent = 0;
  int rank = 1;  ///< 0 while it keeps making the referee fail. See results/suspects.hpp.
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int forfeits = 0;
  int failed = 0;  ///< Its matches, or on a ladder its sets, that could not be played.
  std::map<Verdict, Forfeits> causes;
  double think_ms = 0;
  double total_score = 0;
  Merit merit;        ///< In a solo tournament, the sum over its games.
  stats::Mean score;  ///< One sample a seed.

  // Games of two or more.
  double points = 0;  ///< In a Swiss, with byes.
  stats::Rating rating;
  Placing placing;

  /// Its lead over the agent in the next row: in Elo, or in a solo game in score, seed by seed.
  stats::Difference lead;
  stats::PlaceRange places;  ///< By strength, whatever the format ranks by.
  int old_rules_games = 0;   ///< Games that an earlier version of an external game judged.

  [[nodiscard]] double mean_score() const {
    return games > 0 ? total_score / games : stats::kUnknown;
  }
};

struct Standings {
  struct Meeting {
    double points = 0;
    int games = 0;
  };

  std::vector<Standing> rows;                    ///< Best first. A disqualified agent has none.
  std::map<std::pair<int, int>, Meeting> cross;  ///< By agent and opponent.
  long old_rules_matches = 0;
  int groups = 1;  ///< Of agents that have played and that games link.
};

/// Adds one seat of a match to the counts of its row.
void count_seat(Standing& row, const Slot& slot, const Played& played, std::size_t seat);

/// The seatings of one seed's games, and all their scores. The order in which the games were played
/// does not change it.
std::pair<std::vector<int>, std::vector<double>> fingerprint_of(auto&& games) {
  std::vector<Played> by_seating(games.begin(), games.end());
  std::ranges::stable_sort(by_seating, {}, &Played::agents);
  std::vector<int> agents;
  std::vector<double> scores;
  for (const Played& game : by_seating) {
    for (const Played::Seat& seat : game.seats) {
      agents.push_back(seat.agent);
      scores.insert(scores.end(), {seat.score, static_cast<double>(seat.verdict)});
    }
  }
  return {agents, scores};
}

/// One seed's games as samples for the ratings: one for each two agents that met in them.
std::vector<stats::RatingPool::Sample> samples_of(auto&& games) {
  std::vector<stats::RatingPool::Sample> samples;
  for (const Played& played : games) {
    for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
      const int agent = played.seats[seat].agent;
      for (std::size_t other = 0; other < played.seats.size(); ++other) {
        const int rival = played.seats[other].agent;
        // A game that both forfeited says nothing about which is stronger.
        if (agent >= rival || (!played.earns(seat) && !played.earns(other))) {
          continue;
        }
        auto sample = std::ranges::find_if(
            samples, [&](const auto& each) { return each.first == agent && each.second == rival; });
        sample = sample == samples.end() ? samples.insert(sample, {agent, rival, 0, 0}) : sample;
        ++sample->games;
        sample->points += static_cast<float>(played.points_against(seat, other));
      }
    }
  }
  return samples;
}

/// `anchor` replaces that of the plan.
Standings standings_of(const Tournament& tournament, const std::optional<Anchor>& anchor = {});

/// The tournament as if only the map with that index had been played, and as a round robin.
Tournament part_on_map(Tournament tournament, int map);

/// Whether each of the plan's `separate` top places is clearly ahead of the next.
bool are_places_separated(const Tournament& tournament);

/// What the rows are ranked by, such as "points per game".
std::string ranked_by(const TournamentPlan& plan);

}  // namespace agon::judge::tournament
