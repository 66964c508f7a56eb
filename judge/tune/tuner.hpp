// A tuning run: rounds of SPSA or generations of CMA-ES, then a check on seeds that none of them
// saw.
#pragma once

#include "judge/tournament/stats/mean.hpp"
#include "judge/tune/arena.hpp"
#include "judge/tune/parameters.hpp"

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace agon::tune {

struct TuningSettings : ArenaSettings {
  Parameters parameters;
  int games = 0;        ///< For the search, which plays as many whole rounds as fit.
  int check_seeds = 0;  ///< For the final check.
  double step = 0;      ///< The first spread, as a share of each range.
  int seeds = 0;        ///< For each round.
  int population = 0;   ///< Solo games only.

  [[nodiscard]] int games_a_round() const;
  /// The check's included.
  [[nodiscard]] int total_games() const;

  /// All that the results of a round depend on, by the names that a user knows.
  [[nodiscard]] Assignments fixed_settings() const;
};

/// The tuned values against those at the start. Arrays hold the two in that order.
struct Check {
  stats::Mean advantage;  ///< By seed, in the unit of Outcome::merit.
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

/// `on_match` gets what Arena's does, and the best guess so far. The outcome depends on neither the
/// number of jobs nor on interruptions. Throws InputError if all of the first round is forfeited.
Tuning tune(const TuningSettings& settings, Journal& journal,
            const std::function<void(bool played, const Values& best)>& on_match);

}  // namespace agon::tune
