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

#include "judge/rating/places.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace agon::judge::stats {

struct Rating {
  double elo = 0;    ///< Its group's ratings average 0. kUnknown for an agent with no game.
  double error = 0;  ///< The 95% half-width.
  int group = 0;     ///< From 1. Agents that no chain of games links cannot be compared.
};

/// Pins the scale: this agent has this rating, and the errors in its group are those of the
/// differences from it. An anchor with no game pins nothing.
struct Anchor {
  int agent = 0;
  double elo = 0;
};

class RatingFit {
 public:
  std::vector<Rating> ratings;  ///< By agent.

  /// How far `agent` is ahead of `other`, in Elo. kUnknown unless games link them.
  [[nodiscard]] Difference lead(int agent, int other) const;

  /// By agent. An agent of another group, or with no game, may be ahead or behind.
  [[nodiscard]] std::vector<PlaceRange> places() const;

 private:
  friend class RatingPool;
  struct Groups;
  std::shared_ptr<const Groups> groups_;
};

class RatingPool {
 public:
  explicit RatingPool(int agents, int seats = 2) : agents_(agents), seats_(seats) {}

  /// One sample: `first` took `points` from `games` games against `second` on one seed.
  void add(int first, int second, double points, int games);

  /// Time and memory grow about in proportion to the number of samples.
  [[nodiscard]] RatingFit fit(std::optional<Anchor> anchor = {}) const;

  /// For the agent with the lower number, which is `first`.
  struct Sample {
    int first;
    int second;
    int games;
    float points;

    auto operator<=>(const Sample&) const = default;
  };

 private:
  int agents_;
  int seats_;
  std::vector<Sample> samples_;
};

}  // namespace agon::judge::stats
