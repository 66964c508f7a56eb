#include "judge/rating/mean.hpp"
#include "judge/rating/network.hpp"
#include "judge/rating/ratings.hpp"
#include "tests/judge/rating/simulation.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

namespace agon::judge::test {
namespace {

using stats::RatingPool;

/// How often an interval holds the true rating, over round robins of evenly spread agents.
double coverage(int agents, int pairs, double range, Coupling coupling) {
  constexpr int kIntervals = 4000;
  Rng rng(7);
  const auto truth = [&](int agent) { return range * (agent / (agents - 1.0) - 0.5); };
  int covered = 0;
  for (int event = 0; event < kIntervals / agents; ++event) {
    RatingPool pool(agents);
    for (int a = 0; a < agents; ++a) {
      for (int b = 0; b < a * pairs; ++b) {
        pool.add(a, b % a, play_pair(rng, share_at(truth(a) - truth(b % a)), coupling) / 2.0, 2);
      }
    }
    int agent = 0;
    for (const stats::Rating& rating : pool.fit().ratings) {
      covered += std::abs(rating.elo - truth(agent++)) <= rating.error ? 1 : 0;
    }
  }
  return 1.0 * covered / kIntervals;
}

}  // namespace

TEST_CASE("two agents are as far apart as their share of the points says") {
  RatingPool pool(2);
  for (int pair = 0; pair < 5000; ++pair) {
    pool.add(1, 0, pair % 2 == 0 ? 2 : 1, 2);
  }
  const auto ratings = pool.fit().ratings;
  CHECK(ratings[1].elo - ratings[0].elo == doctest::Approx(400 * std::log10(3)).epsilon(0.001));
  CHECK(ratings[0].elo == -ratings[1].elo);
  // A pair's share has a deviation of 0.25, and near 75% a unit of share is 926.5 Elo.
  CHECK(2 * ratings[1].error ==
        doctest::Approx(1.96 * 0.25 / std::sqrt(5000) * 926.5).epsilon(0.01));
}

TEST_CASE("ratings do not depend on the order of the games") {
  Rng rng(3);
  std::vector<std::array<int, 3>> games(300);
  for (auto& game : games) {
    game = {rng.below(4), 4 + rng.below(4), rng.below(5)};
  }
  const auto fit = [&] {
    RatingPool pool(8);
    for (const auto& [a, b, half_points] : games) {
      pool.add(a, b, half_points / 2.0, 2);
    }
    return pool.fit().ratings;
  };
  const auto forward = fit();
  std::ranges::reverse(games);
  CHECK(std::ranges::equal(forward, fit(), {}, &stats::Rating::elo, &stats::Rating::elo));
}

TEST_CASE("all wins and all draws give finite ratings, with errors above zero") {
  for (const double points : {2.0, 1.0}) {
    constexpr int kAgents = 40;
    RatingPool pool(kAgents);
    for (int a = 0; a < kAgents; ++a) {
      for (int b = 0; b < a * 50; ++b) {
        pool.add(a, b % a, points, 2);
      }
    }
    const auto ratings = pool.fit().ratings;
    CHECK(std::ranges::is_sorted(ratings, {}, &stats::Rating::elo));
    CHECK(std::ranges::all_of(ratings, [](auto each) {
      return std::isfinite(each.elo) && std::isfinite(each.error) && each.error > 0;
    }));
  }
}

TEST_CASE("agents that no games link are in separate groups") {
  RatingPool pool(5);
  pool.add(0, 3, 2, 2);
  pool.add(1, 4, 1, 2);
  const auto ratings = pool.fit().ratings;
  CHECK(ratings[0].group == ratings[3].group);
  CHECK(ratings[0].group != ratings[1].group);
  CHECK(ratings[0].elo == -ratings[3].elo);
  CHECK(std::isnan(ratings[2].elo));
}

TEST_CASE("rating intervals cover the truth about 95% of the time") {
  for (const Coupling coupling :
       {Coupling::independent, Coupling::alike, Coupling::opposed, Coupling::drawish}) {
    for (const auto& [agents, pairs, range] :
         {std::tuple{2, 50, 100}, {4, 10, 300}, {8, 5, 600}, {20, 1, 400}}) {
      const double covered = coverage(agents, pairs, range, coupling);
      MESSAGE("coupling ", static_cast<int>(coupling), ", ", agents, " agents, ", 2 * pairs,
              " games: ", covered);
      CHECK(covered >= 0.925);
      CHECK(covered <= 0.98);
    }
  }
}

TEST_CASE("an anchor pins its group, and the errors there are those of the leads over it") {
  RatingPool pool(6);
  for (int pair = 0; pair < 20; ++pair) {
    pool.add(0, 1, pair % 3, 2);
    pool.add(1, 2, 1 + pair % 2, 2);
    pool.add(3, 4, 2, 2);
  }
  const stats::RatingFit free = pool.fit();
  const stats::RatingFit pinned = pool.fit(stats::Anchor{2, 1500});
  CHECK((pinned.ratings[2].elo == 1500 && pinned.ratings[2].error == 0));
  CHECK(pinned.ratings[0].elo == doctest::Approx(1500 + free.ratings[0].elo - free.ratings[2].elo));
  CHECK(pinned.ratings[0].error == free.lead(0, 2).error);
  // Along a chain, the variances add up.
  CHECK(free.lead(0, 2).error ==
        doctest::Approx(std::hypot(free.lead(0, 1).error, free.lead(1, 2).error)));
  CHECK(pinned.ratings[3].elo == free.ratings[3].elo);
  CHECK(std::isnan(free.lead(0, 3).value));
  CHECK(std::isnan(pool.fit(stats::Anchor{5, 1500}).ratings[5].elo));
}

TEST_CASE("the estimated errors of a large group are near the exact ones") {
  constexpr int kAgents = 400;
  Rng rng(5);
  const auto anyone = [&](int agent) { return rng.below(agent); };
  const auto neighbour = [&](int agent) { return agent - 1 - rng.below(std::min(agent, 10)); };
  const auto in_bracket = [](unsigned agent) { return static_cast<int>(agent & (agent - 1)); };
  const auto champion = [](int /*agent*/) { return 0; };
  const auto previous = [](int agent) { return agent - 1; };
  using Shape = std::tuple<std::string, int, std::function<int(int)>>;
  for (const auto& [name, opponents, opponent_of] : {Shape{"Swiss", 5, anyone},
                                                     {"ladder", 5, neighbour},
                                                     {"knockout", 1, in_bracket},
                                                     {"gauntlet", 1, champion},
                                                     {"chain", 1, previous}}) {
    std::map<std::pair<int, int>, double> weights;
    for (int pairing = opponents; pairing < kAgents * opponents; ++pairing) {
      weights[{opponent_of(pairing / opponents), pairing / opponents}] += 0.1 + rng.uniform();
    }
    stats::Laplacian information;
    stats::Laplacian spread;
    for (const auto& [pair, weight] : weights) {
      information.push_back({pair.first, pair.second, weight});
      spread.push_back({pair.first, pair.second, weight * (0.5 + rng.uniform())});
    }
    const stats::Covariance exact(kAgents, information, spread, /*is_exact=*/true);
    const stats::Covariance estimate(kAgents, information, spread, /*is_exact=*/false);
    stats::Mean off;
    double worst = 0;
    for (int agent = 1; agent < kAgents; ++agent) {
      for (const double ratio :
           {estimate.variance(agent) / exact.variance(agent),
            estimate.variance(agent, agent - 1) / exact.variance(agent, agent - 1)}) {
        off.add(std::abs(std::sqrt(ratio) - 1));
        worst = std::max(worst, std::abs(std::sqrt(ratio) - 1));
      }
    }
    MESSAGE("estimated errors, ", name, ": off by ", off.value(), ", at worst ", worst);
    CHECK(off.value() < 0.07);
    CHECK(worst < 0.25);
  }
}

TEST_CASE("a mean's interval covers the truth about 95% of the time") {
  Rng rng(1);
  int covered = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    stats::Mean mean;
    for (int i = 0; i < 6; ++i) {
      mean.add(17 + 3 * normal(rng));
    }
    covered += std::abs(mean.value() - 17) <= mean.error() ? 1 : 0;
  }
  MESSAGE("means of 6: ", covered / 4000.0);
  CHECK(std::abs(covered / 4000.0 - 0.95) < 0.015);
}

}  // namespace agon::judge::test
