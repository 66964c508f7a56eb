// "Is the new agent better?": playing seed after seed until a sequential test decides.
#pragma once

#include "judge/match/match.hpp"
#include "judge/tournament/stats/sprt.hpp"

#include <functional>
#include <optional>
#include <string>

namespace agon::tournament {

struct ComparisonSettings {
  MatchSettings
      match;  ///< Its agents are the new one and the old one; its seed gives all the others.
  int max_games = 1000;
  int jobs = 1;
  int seats = 0;  ///< Of each match; 0 for the fewest above one that the game takes.
  stats::Risks risks;
  stats::EloHypotheses hypotheses;
  double effect = stats::kDefaultEffect;  ///< For games of other than two seats.
  fs::path logs;                          ///< A folder to keep them in, or empty.

  [[nodiscard]] int table_size() const {
    const GameInfo& game = match.game->info();
    return seats > 0 ? seats : std::clamp(2, game.min_seats, game.max_seats);
  }
};

struct Comparison {
  stats::Decision decision = stats::Decision::undecided;
  int games = 0;  ///< That each agent played.
  double llr = 0;

  // For the new agent.
  stats::Pentanomial pairs{};  ///< In a game of two.
  stats::Mean
      lead;  ///< By seed, beyond two seats: the share of the others that it beat, less half.
  int wins = 0;
  int draws = 0;
  int losses = 0;

  /// By seed: how much better the new agent's score was, whichever way scores go.
  stats::Mean advantage;

  // For the new agent and the old one.
  std::array<stats::Mean, 2> scores;
  std::array<int, 2> forfeits{};
  std::array<std::string, 2> first_forfeit;
};

/// Seeds count in the order in which they were started, never that in which they ended, so the
/// outcome does not depend on `jobs` and quick losses are not over-represented.
Comparison compare(const ComparisonSettings& settings,
                   const std::function<void(const Comparison&)>& on_progress);

}  // namespace agon::tournament
