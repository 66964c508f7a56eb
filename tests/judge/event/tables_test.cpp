#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/formats/tables.hpp"
#include "judge/rating/ratings.hpp"

#include <agon/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace agon::judge::test {
namespace {

using namespace tournament;

/// Ranks by strength plus Gumbel noise, which gives each two agents the odds that their Elo says.
void play_seed(const Lineup& table, const std::vector<double>& elo, Rng& rng,
               stats::RatingPool& pool) {
  const std::size_t seats = table.size();
  std::vector<std::vector<double>> form(seats);
  for (std::size_t i = 0; i < seats * seats; ++i) {
    form[i % seats].push_back(elo[table[i % seats]] * std::numbers::ln10 / 400 -
                              std::log(-std::log(rng.uniform())));
  }
  for (std::size_t one = 0; one < seats; ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const double points =
          std::inner_product(form[one].begin(), form[one].end(), form[other].begin(), 0.0,
                             std::plus{}, std::greater{});
      pool.add(table[one], table[other], points, static_cast<int>(seats));
    }
  }
}

double coverage(int agents, int seats, int seeds, double range) {
  constexpr int kTrials = 300;
  Rng rng(agents + seats);
  std::vector<double> elo(agents);
  for (int agent = 0; agent < agents; ++agent) {
    elo[agent] = range * (1.0 * agent / (agents - 1) - 0.5);
  }
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    stats::RatingPool pool(agents, seats);
    for (const Lineup& table : all_tables(agents, seats, false)) {
      for (int seed = 0; seed < seeds; ++seed) {
        play_seed(table, elo, rng, pool);
      }
    }
    const auto ratings = pool.fit().ratings;
    for (int agent = 0; agent < agents; ++agent) {
      covered += std::abs(ratings[agent].elo - elo[agent]) <= ratings[agent].error ? 1 : 0;
    }
  }
  return 1.0 * covered / (kTrials * agents);
}

}  // namespace

TEST_CASE("all tables are played once, and a late agent only adds to them") {
  const std::vector<Lineup> before = all_tables(6, 4, false);
  const std::vector<Lineup> after = all_tables(7, 4, false);
  CHECK(std::set(before.begin(), before.end()).size() == 15);
  REQUIRE(after.size() == 35);
  CHECK(std::equal(before.begin(), before.end(), after.begin()));
  CHECK(all_tables(4, 3, true) == std::vector<Lineup>{{0, 1, 2}, {0, 1, 3}, {0, 2, 3}});
}

TEST_CASE("a seed takes every agent through every seat, and seeds vary the neighbours") {
  for (int seats = 1; seats <= 8; ++seats) {
    const Lineup table = all_tables(seats, seats, false).at(0);
    std::set<std::pair<int, int>> neighbours;
    for (int seed = 0; seed < 100; ++seed) {
      std::set<std::pair<int, int>> places;
      for (int leg = 0; leg < seats; ++leg) {
        const std::vector<int> agents = seated(table, {1, 3, seed * seats + leg});
        for (int seat = 0; seat < seats; ++seat) {
          places.emplace(seat, agents[seat]);
          neighbours.emplace(agents[seat], agents[(seat + 1) % seats]);
        }
      }
      REQUIRE(std::ssize(places) == seats * seats);
    }
    CHECK(std::ssize(neighbours) == std::max(1, seats * (seats - 1)));
  }
}

TEST_CASE("a Swiss of tables seats everyone once, mixes them and shares out its byes") {
  constexpr int kAgents = 18;
  Swiss swiss(kAgents, 4);
  std::set<Lineup> seen;
  for (int round = 1; round <= 9; ++round) {
    const std::vector<Lineup> tables = swiss.pair();
    Results results;
    std::multiset<int> present;
    for (int number = 0; std::cmp_less(number, tables.size()); ++number) {
      Lineup table = tables[number];
      std::ranges::sort(table);
      present.insert(table.begin(), table.end());
      REQUIRE((table.size() == 1 || seen.insert(table).second));
      for (int seat = 0; table.size() == 4 && seat < 4; ++seat) {
        results[{round, number, 0}].seats.push_back({.agent = table[seat], .rank = 4 - seat});
      }
    }
    REQUIRE(present.size() == kAgents);
    REQUIRE(std::set(present.begin(), present.end()).size() == kAgents);
    REQUIRE(swiss.record(tables, results, round, 1));
  }
  for (int agent = 0; agent < kAgents; ++agent) {
    CHECK(swiss.byes(agent) == 1);
  }
  CHECK(swiss.points(kAgents - 1) == 8.5);
  CHECK(swiss.points(0) == 0.5);
}

TEST_CASE("ratings from ranks have intervals that cover the truth") {
  for (const auto& [agents, seats, seeds, range] :
       {std::tuple{3, 3, 10, 200}, {4, 4, 3, 100}, {8, 4, 1, 600}, {8, 8, 3, 400}}) {
    const double covered = coverage(agents, seats, seeds, range);
    MESSAGE(agents, " agents, ", seats, " seats: ", covered);
    CHECK(covered >= 0.925);
    CHECK(covered <= 0.985);
  }
}

}  // namespace agon::judge::test
