// `agon train blackjack`. docs/training.md describes the methods and their files.
#pragma once

#include "agents/training/output_folder.hpp"

#include <agon/games/blackjack/policy.hpp>
#include <agon/learn/monte_carlo.hpp>

#include <cstdint>

namespace agon {

struct BlackjackTraining {
  bool naturals = true;
  std::int64_t episodes = 0;
  MonteCarloOptions learning{.seed = 1};
};

/// What each situation is worth under `policy`.
TrainingSummary train_prediction(const BlackjackTraining& training, const blackjack::Policy& policy,
                                 const OutputFolder& folder, const Progress& progress);

/// A policy, by Monte Carlo control with exploring starts.
TrainingSummary train_control(const BlackjackTraining& training, const OutputFolder& folder,
                              const Progress& progress);

/// The return of sticking on each total, from `episodes` hands each.
TrainingSummary train_thresholds(const BlackjackTraining& training, const OutputFolder& folder,
                                 const Progress& progress);

}  // namespace agon
