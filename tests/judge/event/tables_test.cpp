#include "judge/event/tournament/formats/tables.hpp"
#include "judge/rating/ratings.hpp"
#include "tests/judge/event/fake_tournament.hpp"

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

std::vector<Lineup> all_tables(int entrants, int seats, bool gauntlet) {
  std::vector<Lineup> tables(std::lround(count_tables(entrants, seats, gauntlet)));
  for (int number = 0; Lineup& table : tables) {
    table = table_at(number++, seats, gauntlet);
  }
  return tables;
}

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
  CHECK(before.back() == Lineup{2, 3, 4, 5});
  CHECK(after.back() == Lineup{3, 4, 5, 6});
  CHECK(table_at(1'998'999, 2, false) == Lineup{1998, 1999});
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
        REQUIRE(lineup_of(agents, {1, 3, seed * seats + leg}) == table);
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
  FakeTournament swiss(Format::swiss, kAgents, 4, 9);
  swiss.play([](int agent) { return agent; });
  std::set<Lineup> seen;
  for (const Round& round : swiss.state.rounds) {
    std::multiset<int> present;
    for (Lineup table : round) {
      std::ranges::sort(table);
      present.insert(table.begin(), table.end());
      REQUIRE((table.size() == 1 || seen.insert(table).second));
    }
    REQUIRE(present.size() == kAgents);
    REQUIRE(std::set(present.begin(), present.end()).size() == kAgents);
  }
  const std::vector<Standing> rows = standings_of(swiss.state).rows;
  for (const Standing& row : rows) {
    CHECK(row.placing.byes == 1);
  }
  CHECK(rows.front().points == 4 * 8.5);
  CHECK(rows.back().points == 4 * 0.5);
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
