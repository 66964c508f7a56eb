// Bradley-Terry ratings on the Elo scale: A takes the share 1 / (1 + 10^((B - A) / 400)) of the
// points against B, a draw being half a point.
//
// They are fitted to all games at once by maximum likelihood, so order does not matter. Each agent
// is given one imagined draw, shared among its opponents, which keeps 100% and 0% finite.
//
// The intervals come from a sandwich estimate (White, "Maximum Likelihood Estimation of
// Misspecified Models", 1982) in which a sample is a seed played from both seats. A pairing's own
// spread is blended with that of the whole event, so a few equal results do not pass for certainty.
//
// A game of k seats counts as a game between each two of them. An agent's k - 1 results in it
// depend on each other: among equals their sum has the variance (k^2 - 1) / 12 of a uniform rank,
// which is (k + 1) / 3 times that of independent games. The intervals are widened by that much.
#pragma once

#include <map>
#include <utility>
#include <vector>

namespace agon::judge::stats {

struct Rating {
  double elo = 0;    ///< Its group's ratings average 0. kUnknown for an agent with no game.
  double error = 0;  ///< The 95% half-width.
  int group = 0;     ///< From 1. Agents that no chain of games links cannot be compared.
};

class RatingPool {
 public:
  explicit RatingPool(int agents, int seats = 2) : agents_(agents), seats_(seats) {}

  /// One sample: `first` took `points` from `games` games against `second` on one seed.
  void add(int first, int second, double points, int games);

  [[nodiscard]] std::vector<Rating> fit() const;

  /// The sums over one pairing's samples, for the agent with the lower number.
  struct Link {
    double samples = 0;
    double games = 0;
    double points = 0;
    double games_squared = 0;
    double points_squared = 0;
    double points_by_games = 0;
  };

 private:
  int agents_;
  int seats_;
  std::map<std::pair<int, int>, Link> links_;
};

}  // namespace agon::judge::stats
