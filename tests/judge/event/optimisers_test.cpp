// The optimisers on functions with known optima, and the choice of parameters.
#include "judge/event/tune/optimisers.hpp"
#include "judge/event/tune/parameters.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace agon::judge::tune {
namespace {

double distance(const Point& a, const Point& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  }
  return std::sqrt(sum);
}

template <class Cost>
Point minimise(const Point& start, int generations, std::uint64_t seed, Cost cost) {
  CmaEs cmaes(start, {.samples = usual_population(start.size()), .seed = seed});
  for (int generation = 0; generation < generations; ++generation) {
    const std::vector<Point> points = cmaes.ask();
    std::vector<std::size_t> ranking(points.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::sort(ranking, {}, [&](std::size_t i) { return cost(points[i]); });
    for (const Point& point : points) {
      REQUIRE((std::ranges::min(point) >= 0 && std::ranges::max(point) <= 1));
    }
    cmaes.tell(ranking);
  }
  return cmaes.best();
}

template <class Lead>
Point approach(const Point& start, int rounds, std::uint64_t seed, Lead lead) {
  Spsa spsa(start, {.seed = seed});
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> leads;
    for (const auto& [up, down] : spsa.ask()) {
      leads.push_back(lead(up, down));
    }
    spsa.tell(leads);
  }
  return spsa.best();
}

}  // namespace

TEST_CASE("CMA-ES follows Rosenbrock's curved valley, which takes a learnt covariance") {
  const auto rosenbrock = [](const Point& point) {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < point.size(); ++i) {
      const double x = 4 * point[i] - 2;
      sum += 100 * std::pow(4 * point[i + 1] - 2 - x * x, 2) + std::pow(1 - x, 2);
    }
    return sum;
  };
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    CHECK(distance(minimise(Point(3, 0.5), 250, seed, rosenbrock), Point(3, 0.75)) < 1e-5);
  }
}

TEST_CASE("CMA-ES finds an optimum on the wall, and stays there long after converging") {
  const auto cost = [](const Point& point) { return distance(point, {1.5, 0.2}); };
  CHECK(distance(minimise({0.1, 0.9}, 5000, 1, cost), {1, 0.2}) < 1e-4);
}

TEST_CASE("SPSA finds an optimum from noisy wins and losses alone") {
  const Point goal{0.8, 0.3, 0.55, 0.1};
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Rng luck(seed, 1);
    const auto game = [&](const Point& up, const Point& down) {
      const double edge = std::pow(distance(down, goal), 2) - std::pow(distance(up, goal), 2);
      return luck.uniform() < 0.5 + 2 * edge ? 1.0 : -1.0;
    };
    CHECK(distance(approach(Point(4, 0.5), 500, seed, game), goal) < 0.12);  // From 0.54.
  }
}

TEST_CASE("SPSA does not depend on the unit of the leads, and flees infinite losses") {
  const auto in_units = [](double unit) {
    return approach({0.9}, 100, 1, [unit](const Point& up, const Point& down) {
      return unit * (distance(down, {0.3}) - distance(up, {0.3}));
    })[0];
  };
  CHECK(in_units(1) == doctest::Approx(0.3).epsilon(0.01));
  CHECK(in_units(1024) == in_units(1));
  const auto cliff = [](const Point& up, const Point& down) {
    return std::max(up[0], down[0]) > 0.6 ? (down[0] - up[0]) * HUGE_VAL : up[0] - down[0];
  };
  CHECK(approach({0.7}, 100, 1, cliff)[0] < 0.6);
}

TEST_CASE("parameters take their ranges from the agent, or from the command") {
  const Parameters declared{{"width", 1, 1e6, 100, true}, {"share", 0, 1, 0.5, false}};
  const auto chosen = [](const Parameters& parameters) {
    const Parameter& only = parameters.at(parameters.size() - 1);
    return std::tuple(parameters.size(), only.name, only.min, only.max, only.start, only.whole);
  };
  using Is = decltype(chosen({}));
  CHECK(chosen(choose_parameters(declared, {}, {})) == Is(1, "share", 0, 1, 0.5, false));
  CHECK(chosen(choose_parameters(declared, {}, {{"share", "1"}})) ==
        Is(1, "width", 1, 400, 100, true));
  CHECK(chosen(choose_parameters(declared, {"share", " Width=5:50"}, {{"width", "7"}})) ==
        Is(2, "width", 5, 50, 7, true));
  CHECK(chosen(choose_parameters({}, {"x=-4:9"}, {})) == Is(1, "x", -4, 9, 2, true));
  CHECK(chosen(choose_parameters({}, {"x=0:1.0:0.25"}, {})) == Is(1, "x", 0, 1, 0.25, false));
  CHECK(values_text(declared, values_at(declared, {1, 0.123456})) == "width=1000000,share=0.1235");
}

}  // namespace agon::judge::tune
