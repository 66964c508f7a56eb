// `agon train tetris`. docs/training.md describes the methods. The two that train the agent
// `weighted` save checkpoints, and a resumed run gives the same result as an uninterrupted one.
#pragma once

#include "agents/training/output_folder.hpp"

#include <agon/games/tetris/weights.hpp>
#include <agon/learn/genetic.hpp>
#include <agon/settings.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace agon {

inline constexpr int kFeatures = tetris::kFeatureNames.size();

struct TetrisTraining {
  Tetris::Options game;
  std::uint64_t seed = 1;
  int threads = 1;
  int population = 50;
  int generations = 30;

  [[nodiscard]] GeneticOptions search(std::uint64_t search_seed) const {
    return {.size = population, .unit_length = true, .seed = search_seed, .threads = threads};
  }

  /// The settings that must be unchanged for either method to resume.
  [[nodiscard]] Assignments settings(const std::string& method) const {
    return {{"method", method},
            {"pieces", std::to_string(game.pieces)},
            {"sequence", game.sequence == Tetris::Sequence::seeded ? "seeded" : "contest"},
            {"seed", std::to_string(seed)},
            {"population", std::to_string(population)}};
  }
};

inline tetris::Weights as_weights(const Genes& genes) {
  tetris::Weights weights{};
  std::copy_n(genes.begin(), weights.size(), weights.begin());
  return weights;
}

inline Genes as_genes(const tetris::Weights& weights) { return {weights.begin(), weights.end()}; }

/// One set of weights, judged by its mean score over `games` games. A later call may raise
/// `generations`.
TrainingSummary train_genetic(const TetrisTraining& training, int games, const OutputFolder& folder,
                              const Progress& progress);

struct StretchRules {
  /// The longest stretch. The shortest is half as long, unless it ends the game.
  int pieces = 100;
  int height = 16;  ///< The highest board that a stretch may end with.
};

/// A schedule for one sequence, evolved stretch by stretch for `generations` each.
TrainingSummary train_segmented(const TetrisTraining& training, const StretchRules& rules,
                                const OutputFolder& folder, const Progress& progress);

struct NetworkTraining {
  int pieces = 1'500'000;
  int width = 150;
  double rate = 0.14;  ///< The first round's learning rate. It falls to a tenth of this.
  std::uint64_t seed = 1;
  std::optional<std::string> from;  ///< A network file to continue training from.
};

/// The network of `beam`. It is saved after each round.
TrainingSummary train_network(const NetworkTraining& training, const OutputFolder& folder,
                              const Progress& progress);

}  // namespace agon
