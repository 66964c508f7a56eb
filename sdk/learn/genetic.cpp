#include <agon/learn/genetic.hpp>
#include <agon/random.hpp>
#include <agon/threads/parallel.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

namespace agon {
namespace {

/// A child's gene lies between its parents', or up to this part of their distance outside.
constexpr double kBlendMargin = 0.25;

/// An approximately normal sample. It avoids the logarithm, whose last bit differs between C
/// libraries.
double gaussian(Rng& rng) {
  double sum = -6;
  for (int i = 0; i < 12; ++i) {
    sum += rng.uniform();
  }
  return sum;
}

Genes scaled(Genes genes, const GeneticOptions& options) {
  const double length =
      std::sqrt(std::inner_product(genes.begin(), genes.end(), genes.begin(), 0.0));
  if (options.unit_length && length > 0) {
    for (double& gene : genes) {
      gene /= length;
    }
  }
  return genes;
}

Genes mutated(Genes genes, double rate, const GeneticOptions& options, Rng& rng) {
  for (double& gene : genes) {
    gene += rng.uniform() < rate ? options.mutation_size * gaussian(rng) : 0;
  }
  return scaled(std::move(genes), options);
}

Genes crossed(Genes child, const Genes& other, Rng& rng) {
  for (std::size_t i = 0; i < child.size(); ++i) {
    child[i] += (other[i] - child[i]) * ((1 + 2 * kBlendMargin) * rng.uniform() - kBlendMargin);
  }
  return child;
}

}  // namespace

Population first_population(int genes, const std::vector<Genes>& known,
                            const GeneticOptions& options) {
  Rng rng(options.seed);
  Population population;
  for (std::size_t i = 0; std::cmp_less(i, options.size); ++i) {
    Genes member(genes);
    if (i < known.size()) {
      member = scaled(known[i], options);
    } else if (!known.empty() && std::cmp_less(2 * i, options.size)) {
      member = mutated(population.members[i % known.size()], 1, options, rng);
    } else {
      std::ranges::generate(member, [&] { return 2 * rng.uniform() - 1; });
      member = scaled(member, options);
    }
    population.members.push_back(std::move(member));
  }
  return population;
}

GenerationReport evolve(Population& population, const Fitness& fitness,
                        const GeneticOptions& options) {
  const std::vector<Genes>& members = population.members;
  const auto size = static_cast<int>(members.size());
  assert(size >= 2);
  Rng rng(options.seed, population.generation + 1);
  const std::uint64_t trial = rng();
  std::vector<double> values(size);
  parallel_for(size, options.threads, [&](int i) { values[i] = fitness(members[i], trial); });

  std::vector<int> ranking(size);
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, {}, [&](int i) { return std::pair(-values[i], i); });
  const auto parent = [&]() -> const Genes& {
    int rank = size - 1;
    for (int drawn = 0; drawn < options.tournament; ++drawn) {
      rank = std::min(rank, rng.below(size));
    }
    return members[ranking[rank]];
  };

  const int elite = std::max(1, static_cast<int>(options.elite_share * size));
  std::vector<Genes> next;
  for (int i = 0; i < size; ++i) {
    if (i < elite) {
      next.push_back(members[ranking[i]]);
      continue;
    }
    const Genes& first = parent();
    next.push_back(mutated(crossed(first, parent(), rng), options.mutation_rate, options, rng));
  }
  population = {population.generation + 1, std::move(next)};
  return {population.members.front(), values[ranking.front()],
          std::accumulate(values.begin(), values.end(), 0.0) / size};
}

}  // namespace agon
