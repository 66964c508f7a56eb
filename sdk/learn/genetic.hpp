// A genetic algorithm that optimises a vector of real numbers, such as the weights of an
// evaluation.
//
// The best few members of a generation survive. The others are replaced by children of tournament
// winners, made by blend crossover and Gaussian mutation. A generation's random numbers depend only
// on the seed and its number, so the outcome is the same for any number of threads, and a saved
// Population resumes exactly.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace agon {

using Genes = std::vector<double>;

struct GeneticOptions {
  int size = 50;                ///< The population size; at least 2.
  double elite_share = 0.1;     ///< The fraction that survives unchanged; at least one member.
  int tournament = 3;           ///< A parent is the best of this many, drawn at random.
  double mutation_rate = 0.25;  ///< The probability that a child's gene mutates.
  double mutation_size = 0.1;   ///< The standard deviation of a mutation.
  /// Scales each vector to length 1. Use it for weights, where only the direction matters.
  bool unit_length = false;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct Population {
  int generation = 0;  ///< The number of generations evaluated so far.
  std::vector<Genes> members;

  bool operator==(const Population&) const = default;
};

/// Higher is better. It is called from several threads at once. `trial` is a seed that is the same
/// for a whole generation and new for the next, so that all members face the same random events.
using Fitness = std::function<double(const Genes& genes, std::uint64_t trial)>;

struct GenerationReport {
  Genes best;
  double best_fitness = 0;
  double mean_fitness = 0;
};

/// Makes the first generation. It starts with the `known` vectors, if any. Their mutants fill up to
/// half of the population, and the rest are random, with genes from -1 to 1. Each member has
/// `genes` genes.
Population first_population(int genes, const std::vector<Genes>& known,
                            const GeneticOptions& options);

/// Evaluates the population and replaces it by the next generation, whose first member is the best
/// of this one.
GenerationReport evolve(Population& population, const Fitness& fitness,
                        const GeneticOptions& options);

}  // namespace agon
