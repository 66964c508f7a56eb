// Who plays next on a ladder, and against whom. No I/O.
//
// Teams take turns, and the team that has had the fewest goes next. A provisional version lets its
// team take up to ten turns in advance, and a version with no game yet goes first of all. So a new
// version is rated soon, and over time a team that uploads often gets no more turns than any other.
//
// A version that has enough sets takes no more turns, but is still drawn as an opponent. When all
// have enough, the ladder rests.
//
// The opponent is drawn with the weight (p (1 - p))^2 / (1 + earlier meetings), where p is the
// expected share of the points. One opponent in ten is drawn uniformly, and one in twenty is a
// reference agent, so that all ratings stay linked to the anchor.
#pragma once

#include "judge/event/tournament/formats/tables.hpp"

#include <agon/random.hpp>

#include <climits>
#include <functional>
#include <map>
#include <string>

namespace agon::judge::ladder {

/// An active version, as the matchmaker sees it.
struct Contender {
  int version = 0;
  std::string team;
  double elo = 0;  ///< The best guess at its strength.
  int sets = 0;    ///< Rated sets that it has finished, or that have failed.
  bool is_reference = false;
};

/// A version with fewer sets than this is provisional.
inline constexpr int kProvisionalSets = 10;

/// At 100 sets, a rating is known to about 50 Elo. Halving that takes 300 more.
inline constexpr int kEnoughSets = 100;

class Matchmaker {
 public:
  /// `size` is the number of versions in a set.
  Matchmaker(int size, std::uint64_t seed) : size_(size), rng_(seed) {}

  /// Replaces the versions that play. A team keeps its count of turns.
  void set_field(std::vector<Contender> field);

  /// A reference agent has enough once it is no longer provisional.
  void set_enough_sets(int sets) { enough_sets_ = sets; }
  /// Call it when sets have been struck out. The next field then says how many each version has.
  void forget_sets() { begun_.clear(); }

  /// The versions of the next set, with the one whose turn it is first. Nothing unless two teams
  /// are free, and one of them needs more sets. With fewer teams than seats, opponents fill several
  /// seats.
  std::optional<tournament::Lineup> choose(
      const std::function<bool(const std::string& team)>& is_free);

  /// Records the thinking time that a version used over a whole set.
  void note_time(int version, double ms);

  /// Whether the team uses much more time than most, or may do so because it has finished no set.
  [[nodiscard]] bool may_be_slow(const std::string& team) const;

 private:
  struct TeamUsage {
    double turns = 0;  ///< Taken so far. A slow set counts as several.
    double last_ms = -1;
    double slowness = 1;  ///< How many turns its last set counted as.
  };

  [[nodiscard]] bool needs_sets(const Contender& contender) const;
  [[nodiscard]] double opponent_weight(const Contender& own, const Contender& other) const;
  const Contender* choose_opponent(const Contender& own, std::vector<const Contender*> others);

  int size_;
  Rng rng_;
  int enough_sets_ = INT_MAX;
  std::vector<Contender> field_;
  std::map<std::string, TeamUsage> teams_;
  std::map<int, int> begun_;                ///< By version: its sets, finished or not.
  std::map<std::pair<int, int>, int> met_;  ///< By the two versions, the lower first.
};

}  // namespace agon::judge::ladder
