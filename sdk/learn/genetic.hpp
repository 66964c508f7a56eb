// A genetic search for a vector of real numbers, such as the weights of an evaluation.
//
// The best few of a generation live on. The others are children of tournament winners, by blend
// crossover and Gaussian mutation. A generation's random numbers depend only on the seed and its
// number, so the outcome is the same for any number of threads, and a saved Population resumes
// exactly.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace agon {

using Genes = std::vector<double>;

struct GeneticOptions {
  int size = 50;                ///< Of the population; at least 2.
  double elite_share = 0.1;     ///< The part that lives on unchanged; at least one does.
  int tournament = 3;           ///< A parent is the best of this many, drawn at random.
  double mutation_rate = 0.25;  ///< The chance for each gene of a child.
  double mutation_size = 0.1;   ///< The standard deviation.
  /// Scales each vector to length 1. For weights, of which only the direction matters.
  bool unit_length = false;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct Population {
  int generation = 0;  ///< How many have been judged.
  std::vector<Genes> members;

  bool operator==(const Population&) const = default;
};

/// Higher is better. It is called from several threads at once. `trial` is a seed that is the same
/// for a whole generation and new for the next, so that members meet the same luck.
using Fitness = std::function<double(const Genes& genes, std::uint64_t trial)>;

struct GenerationReport {
  Genes best;
  double best_fitness = 0;
  double mean_fitness = 0;
};

/// `known` vectors, which may be none; then mutants of them, up to half of the population; then
/// random vectors with genes from -1 to 1. All have `genes` genes.
Population first_population(int genes, const std::vector<Genes>& known,
                            const GeneticOptions& options);

/// Judges the population and replaces it by the next generation, whose first member is the best of
/// this one.
GenerationReport evolve(Population& population, const Fitness& fitness,
                        const GeneticOptions& options);

}  // namespace agon
