// The scheduler of `agon compare`. It plays a new agent against an old one, seed after seed, until
// a sequential test decides whether the new one is better.
#pragma once

#include "judge/event/results/merit.hpp"
#include "judge/event/results/repeats.hpp"
#include "judge/rating/sprt.hpp"
#include "judge/run/scheduler.hpp"

#include <optional>
#include <string>

namespace agon::judge {

inline constexpr int kMaxComparedGames = 5'000'000;

struct ComparisonSettings {
  MatchSettings match;
  std::vector<SeatSpec> agents;  ///< The new one and the old one.
  int max_games = 1000;

  int seats = 0;  ///< Of each match; 0 for two, or the nearest that the game allows.
  stats::Risks risks;
  stats::EloHypotheses hypotheses;
  double effect = stats::kDefaultEffect;  ///< For the tests that are not on Elo.
  bool by_score = false;  ///< In a game of two: tests the margin of score, not the wins.

  [[nodiscard]] bool is_duel() const { return table_size() == 2; }
  [[nodiscard]] bool tests_elo() const { return is_duel() && !by_score; }

  [[nodiscard]] bool tests_score() const { return table_size() == 1 || by_score; }
  /// The matches on one seed.
  [[nodiscard]] int legs() const { return std::max(2, table_size()); }
  [[nodiscard]] int table_size() const {
    const GameInfo& game = match.game->info();
    return seats > 0 ? seats : std::clamp(2, game.min_seats, game.max_seats);
  }
};

/// The new agent's games from one seat, or on one map.
struct SeatResults {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  stats::Mean margin;  ///< Its lead in score over the best other seat.
};

/// A game that the new agent lost; in a solo game, a seed on which it did worse.
struct Loss {
  std::string id;
  std::string seed;
  int seat = 0;
  double margin = 0;
  Verdict verdict = Verdict::ok;
};

struct Comparison {
  stats::Decision decision = stats::Decision::undecided;
  int games = 0;  ///< That each agent played.
  double llr = 0;
  int repeats = 0;       ///< Seeds that only repeated an earlier game, and do not count.
  int failed_seeds = 0;  ///< Those on which the referee failed.
  /// Why the comparison has ended undecided, before its last game.
  enum class Obstacle : std::uint8_t { none, repeats, referee };
  Obstacle obstacle = Obstacle::none;

  // For the new agent.
  stats::Pentanomial pairs{};  ///< In a game of two.
  /// With more than two seats, a sample for each seed: the share of opponents beaten, minus 0.5.
  stats::Mean lead;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  std::vector<SeatResults> by_seat;  ///< Empty in a solo game.
  std::vector<SeatResults> by_map;   ///< In the order of the settings' maps.
  std::vector<Loss> worst_losses;    ///< A few: forfeits first, then by margin.

  /// A sample for each seed: the new agent's lead in score. Positive is better, also in a game
  /// where lower scores win.
  stats::Mean advantage;

  // For the new agent and the old one.
  std::array<stats::Mean, 2> scores;
  std::array<int, 2> forfeits{};
  std::array<std::string, 2> first_forfeit;
};

/// Each seed is played in several legs. In leg i the new agent has seat i, and the old one has
/// every other seat. In a solo game the new agent plays leg 0 and the old one leg 1.
///
/// Seeds count in the order in which they were started, not that in which they ended. So the
/// decision does not depend on the number of jobs, and quick losses are not over-represented. A
/// seed with a leg that cannot be played is left out. If the referee failed on it, a decision must
/// hold whichever agent would have won it.
class ComparisonScheduler final : public Scheduler {
 public:
  /// Slurm accepts any number of matches at once, and would play far beyond the decision. So the
  /// matches that are started but not counted are limited to `least_ahead`, or to the number
  /// counted so far if that is larger.
  explicit ComparisonScheduler(ComparisonSettings settings, int least_ahead = kMaxComparedGames)
      : settings_(std::move(settings)),
        legs_(settings_.legs()),
        least_ahead_(least_ahead),
        scale_(*settings_.match.game, settings_.table_size()) {}

  std::optional<MatchSpec> next() override;
  void record(const MatchOutcome& outcome) override;
  [[nodiscard]] bool wants_to_stop() const override {
    return comparison_.decision != stats::Decision::undecided ||
           comparison_.obstacle != Comparison::Obstacle::none;
  }

  /// Whether the test has ended, or all the games that it may play are counted.
  [[nodiscard]] bool is_over() const {
    return wants_to_stop() || counted_ / legs_ >= settings_.max_games / settings_.table_size();
  }
  /// The match with that number, from 0.
  [[nodiscard]] MatchSpec match(int number) const;
  [[nodiscard]] const Comparison& comparison() const { return comparison_; }

 private:
  /// The number of a seed's first leg, and the results of its legs.
  using Seed = std::pair<int, std::vector<ResultRecord>>;

  [[nodiscard]] std::string seed_of(int draw) const;
  void finish_seed(int draw);
  void decide();

  ComparisonSettings settings_;
  int legs_;
  int least_ahead_;
  MeritScale scale_;
  RepeatFilter<Seed> repeats_;
  int repeats_in_a_row_ = 0;
  bool has_seed_failed_ = false;
  Comparison comparison_;
  int started_ = 0;
  int counted_ = 0;
  std::map<std::string, MatchOutcome> waiting_;  ///< Ended out of order, by id.
  std::vector<ResultRecord> seed_;  ///< The legs so far of the seed that is being counted.
};

}  // namespace agon::judge
