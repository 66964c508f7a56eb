// `agon train tetris`; docs/training.md describes the methods. Each of the two for `weighted`
// saves a checkpoint as it goes, and resumes from it to the same end as an unbroken run.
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

  /// Those that both methods need unchanged in order to resume.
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
  int pieces =
      100;          ///< The longest stretch. The shortest is half as long, unless it ends the game.
  int height = 16;  ///< The highest board that may be handed on.
};

/// A schedule for one sequence, evolved stretch by stretch for `generations` each.
TrainingSummary train_segmented(const TetrisTraining& training, const StretchRules& rules,
                                const OutputFolder& folder, const Progress& progress);

struct NetworkTraining {
  int pieces = 1'500'000;
  int width = 150;
  double rate = 0.14;  ///< Of the first round. It falls to a tenth.
  std::uint64_t seed = 1;
  std::optional<std::string> from;  ///< The file of a network to go on from.
};

/// The network of `beam`. It is saved after each round.
TrainingSummary train_network(const NetworkTraining& training, const OutputFolder& folder,
                              const Progress& progress);

}  // namespace agon
