#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/plan.hpp"

#include <agon/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

namespace agon::judge::test {
namespace {

using namespace tournament;
using Met = std::set<std::pair<int, int>>;

/// By trying every way: the fewest rematches with which `agents`, an even number, can be paired.
int fewest_rematches(std::vector<int> agents, const Met& met) {
  if (agents.empty()) {
    return 0;
  }
  const int last = agents.back();
  agents.pop_back();
  int fewest = 99;
  for (const int other : agents) {
    std::vector<int> rest = agents;
    std::erase(rest, other);
    fewest = std::min(fewest, static_cast<int>(met.count(std::minmax(last, other))) +
                                  fewest_rematches(rest, met));
  }
  return fewest;
}

/// Adds the two games of a pairing, in which its first agent gets `points`.
void add_games(Results& results, int round, int pairing, const Lineup& agents, double points) {
  for (int game = 0; game < 2; ++game) {
    const double won = std::clamp(points - game, 0.0, 1.0);
    results[{round, pairing, game}] = {
        {{agents[0], won == 0 ? 2 : 1}, {agents[1], won == 1 ? 2 : 1}}};
  }
}

void check_swiss(int entrants, Rng& rng) {
  Swiss swiss(entrants, 2);
  Met met;
  for (int number = 0; number < entrants + 2; ++number) {
    const Round round = swiss.pair();
    std::vector<int> paired;
    Results results;
    int rematches = 0;
    const Met before = met;
    for (int pairing = 0; pairing < entrants / 2; ++pairing) {
      const Lineup& agents = round.at(pairing);
      add_games(results, number, pairing, agents, rng.below(5) / 2.0);
      paired.insert(paired.end(), agents.begin(), agents.end());
      rematches += met.insert(std::minmax(agents[0], agents[1])).second ? 0 : 1;
    }
    REQUIRE(std::ssize(std::set(paired.begin(), paired.end())) == entrants / 2 * 2);
    REQUIRE(rematches == fewest_rematches(paired, before));
    REQUIRE(swiss.record(round, results, number, 2));
    for (int agent = 1; agent < entrants; ++agent) {
      REQUIRE(std::abs(swiss.byes(agent) - swiss.byes(0)) <= 1);
    }
  }
}

}  // namespace

TEST_CASE("a Swiss has no rematch that could be avoided, and shares out its byes") {
  Rng rng(4);
  for (int trial = 0; trial < 180; ++trial) {
    CAPTURE(trial);
    check_swiss(2 + trial % 9, rng);
  }
}

TEST_CASE("a Swiss pairs down the standings, and counts Buchholz") {
  Swiss swiss(5, 2);
  const Round first = swiss.pair();
  REQUIRE(first.back() == Lineup{4});
  Results results;
  add_games(results, 1, 0, first[0], 0);
  add_games(results, 1, 1, first[1], 1.5);
  swiss.record(first, results, 1, 2);
  CHECK(swiss.buchholz(0) == 2);
  CHECK(swiss.buchholz(2) == 0.5);
  CHECK(swiss.points(4) == 2);
  const Round second = swiss.pair();
  // The two leaders would leave 2 and 3 to meet again, so the first leader takes the third.
  CHECK(second[0] == Lineup{4, 2});
  CHECK(second.back() == Lineup{0});
}

TEST_CASE("in a knockout the best seeds get the byes and meet last") {
  for (int entrants = 2; entrants <= 33; ++entrants) {
    Round round = knockout_start(entrants);
    for (const Lineup& agents : round) {
      REQUIRE((agents.size() == 1) == (agents[0] < 2 * std::ssize(round) - entrants));
    }
    // With every tie level, the better seed goes on, so each round holds just the best.
    for (int number = 1; number < knockout_rounds(entrants); ++number) {
      std::vector<Tie> ties;
      for (const Lineup& agents : round) {
        ties.push_back({agents});
      }
      round = knockout_next(ties);
      for (const Lineup& agents : round) {
        REQUIRE(agents[0] + agents[1] == 2 * std::ssize(round) - 1);
      }
    }
    REQUIRE(round.size() == 1);
  }
}

TEST_CASE("a knockout's tie-break is points, forfeits, total score, seed") {
  CHECK(Tie{{5, 2}, {1.5, 0.5}, {1, 0}, {0, 9}}.winner() == 5);
  CHECK(Tie{{5, 2}, {}, {0, 1}, {0, 9}}.winner() == 5);
  CHECK(Tie{{5, 2}, {}, {}, {9, 0}}.winner() == 5);
  CHECK(Tie{{5, 2}}.winner() == 2);
  const Results lower_wins{{{1, 0, 0}, {{{5, 1, 0}, {2, 1, 9}}}}};
  const Plan plan{.match = {.game = find_game("floodit")}, .games = 1};
  CHECK(ties_of({{5, 2}}, lower_wins, 1, plan).at(0).winner() == 5);
}

}  // namespace agon::judge::test
