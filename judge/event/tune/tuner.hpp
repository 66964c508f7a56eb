// A tuning run: rounds of SPSA or generations of CMA-ES, then a check on seeds that none of them
// saw.
#pragma once

#include "judge/event/tune/parameters.hpp"
#include "judge/rating/mean.hpp"
#include "judge/run/scheduler.hpp"

#include <array>
#include <string>
#include <vector>

namespace agon::judge::tune {

struct TuningSettings {
  MatchSettings match;
  std::vector<Agent> agents;  ///< The one to tune and, optionally, an opponent.
  Assignments fixed;          ///< Parameters that the agent always gets.
  bool by_result = false;     ///< Counts wins, not scores.
  Parameters parameters;
  int games = 1000;      ///< For the search, which plays as many whole rounds as fit.
  int check_seeds = 50;  ///< For the final check.
  double step = 0.15;    ///< The first spread, as a share of each range.
  int seeds = 4;         ///< For each round.
  int population = 0;    ///< Solo games only.

  [[nodiscard]] bool is_solo() const { return match.game->usual_seats() == 1; }
  [[nodiscard]] bool has_opponent() const { return agents.size() > 1; }
  [[nodiscard]] bool is_self_play() const { return !is_solo() && !has_opponent(); }

  [[nodiscard]] int games_a_round() const;
  /// Those of the search and of the check.
  [[nodiscard]] int total_games() const;

  /// The settings that may not change when a run is resumed, named as messages show them.
  [[nodiscard]] Assignments fixed_settings() const;
};

/// The tuned values against those at the start. Arrays hold the two in that order.
struct Check {
  stats::Mean advantage;  ///< By seed, in points of score or in wins.
  std::array<stats::Mean, 2> scores;
  std::array<int, 2> forfeits{};

  /// "better" or "worse" if the 95% interval leaves out 0, else "undecided". Values that forfeit
  /// more often are worse, whatever they score.
  [[nodiscard]] std::string decision() const;
};

struct Tuning {
  std::vector<Values> history;  ///< The best guess at the start, and after each round.
  int forfeits = 0;             ///< In the search.
  std::string first_fault;
  bool mattered = false;  ///< Whether any two sets of values did differently.
  Check check;
};

/// The matches of a round are given together, and the next round follows from their results. So the
/// outcome depends neither on the number of jobs nor on interruptions, and a round with a match
/// that cannot be played is the last. next() throws InputError if all of round 1 is forfeited.
class Tuner : public Scheduler {
 public:
  [[nodiscard]] virtual const Tuning& tuning() const = 0;
  /// How many of total_games() are done.
  [[nodiscard]] virtual long games_done() const = 0;
};

/// `seats` are those of `settings.agents`. `settings` must outlive the tuner.
std::unique_ptr<Tuner> make_tuner(const TuningSettings& settings, std::vector<SeatSpec> seats);

}  // namespace agon::judge::tune
