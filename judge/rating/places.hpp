// Which leads are statistically significant, and which places each agent could really have.
//
// An agent's range of places leaves out those that are ahead of it, and those that are behind it,
// by more than the 95% error of the difference. So a range agrees with the leads that are shown
// beside it. Among equal agents it holds the true place 95% of the time, and otherwise more often.
#pragma once

#include "judge/rating/mean.hpp"

#include <functional>
#include <span>
#include <vector>

namespace agon::judge::stats {

struct Difference {
  double value = kUnknown;
  double error = kUnknown;  ///< The 95% half-width.
  int samples = 0;          ///< Of a mean, whose error is by Student's t. 0 for ratings.

  [[nodiscard]] bool is_surely_positive() const { return value > error; }
};

inline Difference difference_of(const Mean& paired_differences) {
  return {paired_differences.value(), paired_differences.error(), paired_differences.count()};
}

/// Whether `lead` shows that the first agent is better. If this is asked up to `looks` times about
/// each of `comparisons` pairs, at most 5% of events get any wrong "yes" (Bonferroni's bound).
bool is_separated(const Difference& lead, int looks, int comparisons);

/// From 1.
struct PlaceRange {
  int best = 1;
  int worst = 1;

  bool operator==(const PlaceRange&) const = default;
};

/// Narrows the `ranges` of the agents in `best_first` by comparing them with each other.
///
/// In a field of more than 256, far neighbours are compared in blocks, each judged by its nearest
/// member. That makes the cost n log n, and a range up to a sixteenth wider.
void narrow_places(std::vector<PlaceRange>& ranges, std::span<const int> best_first,
                   const std::function<bool(int agent, int other)>& is_surely_ahead);

/// For solo games. `scores[agent][seed]` is NaN where it was not played, and higher is better. Two
/// agents are compared on the seeds that both played.
std::vector<PlaceRange> places_by_score(const std::vector<std::vector<double>>& scores);

}  // namespace agon::judge::stats
