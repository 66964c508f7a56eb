// What a forfeit is worth wherever agents are measured by their scores. No I/O.
//
// A forfeit stops a game early, so its score may look better than that of any finished game. So a
// forfeit ranks below every score, and an agent can never gain by one.
#pragma once

#include "judge/game/game_type.hpp"

#include <agon/protocol/verdict.hpp>

#include <algorithm>
#include <cmath>
#include <compare>

namespace agon::judge {

/// How well an agent did in one game, or in the sum of several.
struct Merit {
  double forfeits = 0;
  double score = 0;  ///< Higher is better, also in a game where lower scores win.

  Merit& operator+=(const Merit& other) {
    forfeits += other.forfeits;
    score += other.score;
    return *this;
  }
  Merit operator/(double games) const { return {forfeits / games, score / games}; }
  bool operator==(const Merit&) const = default;
  /// Fewer forfeits are better, whatever the scores are.
  std::partial_ordering operator<=>(const Merit& other) const {
    return forfeits != other.forfeits ? other.forfeits <=> forfeits : score <=> other.score;
  }
};

/// Of one game. `seat` has a `verdict` and a `score`.
Merit merit_of(const GameInfo& game, const auto& seat) {
  return {seat.verdict == Verdict::ok ? 0.0 : 1.0,
          game.higher_is_better ? seat.score : -seat.score};
}

/// Turns merits into numbers, for means and their errors.
class MeritScale {
 public:
  /// The rules of the built-in solo games give a forfeit the worst score that it could still have
  /// reached. There, the score alone is a safe measure.
  MeritScale(const GameType& game, int seats) : scores_suffice_(seats == 1 && game.is_built_in()) {}

  static MeritScale of_scores_alone() { return {}; }

  [[nodiscard]] bool counts_forfeits() const { return !scores_suffice_; }

  /// Widens the range of the scores that have been seen.
  void see(const Merit& merit) {
    worst_ = std::min(worst_, merit.score);
    best_ = std::max(best_, merit.score);
  }

  /// The width of that range, and at least 1.
  [[nodiscard]] double width() const { return std::max(1.0, best_ - worst_); }

  /// The score; or for a forfeit, a number below every score that has been seen.
  [[nodiscard]] double value_of(const Merit& merit) const {
    return scores_suffice_ || merit.forfeits == 0 ? merit.score : worst_ - merit.forfeits * width();
  }

  /// Sees both, and gives the first one's lead.
  double lead(const Merit& own, const Merit& other) {
    see(own);
    see(other);
    return value_of(own) - value_of(other);
  }

 private:
  MeritScale() = default;

  bool scores_suffice_ = true;
  double worst_ = HUGE_VAL;
  double best_ = -HUGE_VAL;
};

}  // namespace agon::judge
