// The learners, on tasks that have nothing to do with Agon's games.
#include <agon/learn/genetic.hpp>
#include <agon/learn/monte_carlo.hpp>
#include <agon/threads/parallel.hpp>

#include <doctest/doctest.h>

#include <stdexcept>

namespace agon::test {
namespace {

/// One state that is visited three times, with a reward of 1 each time.
struct ThreeLaps {
  int laps = 0;

  static int states() { return 1; }
  static int actions() { return 1; }
  Transition reset(Rng& /*rng*/) { return {laps = 0}; }
  Transition step(int /*action*/, Rng& /*rng*/) { return {++laps < 3 ? 0 : kEpisodeOver, 1}; }
};

/// Action 0 takes 1 and stops. Action 1 goes on, and takes 5 after the fourth state.
struct Corridor {
  int at = 0;

  static int states() { return 4; }
  static int actions() { return 2; }
  Transition reset(Rng& /*rng*/) { return {at = 0}; }
  void reset_to(int state, Rng& /*rng*/) { at = state; }
  Transition step(int action, Rng& /*rng*/) {
    if (action == 0) {
      return {kEpisodeOver, 1};
    }
    return ++at < 4 ? Transition{at} : Transition{kEpisodeOver, 5};
  }
};

double lap_value(const MonteCarloOptions& options, int episodes) {
  MonteCarloPrediction learner(ThreeLaps(), {0}, options);
  learner.run(episodes);
  return learner.values()[0].value();
}

double nearness(const Genes& genes, std::uint64_t /*trial*/) {
  return -std::abs(genes[0] - 0.3) - std::abs(genes[1] + 0.7) - std::abs(genes[2] - 1.5);
}

Population evolved(Population population, int generations, const GeneticOptions& options) {
  while (population.generation < generations) {
    evolve(population, nearness, options);
  }
  return population;
}

}  // namespace

TEST_CASE("visits, discount and step size each change the estimate as defined") {
  CHECK(lap_value({}, 5) == 3);
  CHECK(lap_value({.every_visit = true}, 5) == 2);
  CHECK(lap_value({.discount = 0.5}, 5) == 1.75);
  CHECK(lap_value({.step = 0.5}, 2) == 2.25);
}

TEST_CASE("an estimate's error is that of a mean") {
  Estimate estimate;
  estimate.add(1);
  CHECK(std::isinf(estimate.error()));
  estimate.add(3);
  CHECK(estimate.value() == 2);
  CHECK(estimate.error() == doctest::Approx(1.96).epsilon(1e-3));
}

TEST_CASE("control waits for a late reward only as far as the discount allows") {
  MonteCarloControl learner(Corridor(), {.discount = 0.5});
  learner.run(5000);
  CHECK(learner.policy() == std::vector{0, 1, 1, 1});
  CHECK(learner.value(0, 1).value() == doctest::Approx(5.0 / 8).epsilon(0.02));
}

TEST_CASE("the genetic search finds a maximum, also outside its first range") {
  const GeneticOptions options{.seed = 1};
  CHECK(nearness(evolved(first_population(3, {}, options), 60, options).members[0], 0) > -0.01);
}

TEST_CASE("it depends on the seed, but not on the threads or on a pause") {
  const Population first = first_population(3, {{1, 1, 1}}, {});
  CHECK(first.members[0] == Genes{1, 1, 1});
  const Population unbroken = evolved(first, 10, {});
  CHECK(unbroken == evolved(evolved(first, 4, {.threads = 3}), 10, {.threads = 2}));
  CHECK(unbroken != evolved(first, 10, {.seed = 2}));
}

TEST_CASE("an exception in one thread reaches the caller") {
  const auto work = [](int i) {
    if (i == 7) {
      throw std::range_error("seven");
    }
  };
  CHECK_THROWS_AS(parallel_for(20, 3, work), std::range_error);
}

}  // namespace agon::test
