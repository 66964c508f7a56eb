#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/formats/swiss.hpp"

#include <agon/random.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

namespace agon::test {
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

void check_swiss(int entrants, Rng& rng) {
  Swiss swiss(entrants);
  Met met;
  for (int number = 0; number < entrants + 2; ++number) {
    const Round round = swiss.pair();
    std::vector<int> paired;
    std::vector<Tie> ties;
    int rematches = 0;
    const Met before = met;
    for (const auto& [first, second] : round) {
      const double points = rng.below(5) / 2.0;
      ties.push_back({.games = 2, .points = {points, 2 - points}});
      if (second != kNoOne) {
        paired.insert(paired.end(), {first, second});
        rematches += met.insert(std::minmax(first, second)).second ? 0 : 1;
      }
    }
    REQUIRE(std::ssize(std::set(paired.begin(), paired.end())) == entrants / 2 * 2);
    REQUIRE(rematches == fewest_rematches(paired, before));
    swiss.record(round, ties, 2);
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
  Swiss swiss(5);
  const Round first = swiss.pair();
  REQUIRE(first.back().first == 4);
  swiss.record(first, {{.points = {0, 2}}, {.points = {1.5, 0.5}}, {}}, 2);
  CHECK(swiss.buchholz(0) == 2);
  CHECK(swiss.buchholz(2) == 0.5);
  CHECK(swiss.points(4) == 2);
  const Round second = swiss.pair();
  // The two leaders would leave 2 and 3 to meet again, so the first leader takes the third.
  CHECK(std::pair(second[0].first, second[0].second) == std::pair(4, 2));
  CHECK(second.back().first == 0);
}

TEST_CASE("in a knockout the best seeds get the byes and meet last") {
  for (int entrants = 2; entrants <= 33; ++entrants) {
    Round round = knockout_start(entrants);
    for (const auto& [first, second] : round) {
      REQUIRE((second == kNoOne) == (first < 2 * std::ssize(round) - entrants));
    }
    // With every tie level, the better seed goes on, so each round holds just the best.
    for (int number = 1; number < knockout_rounds(entrants); ++number) {
      round = knockout_next(round, std::vector<Tie>(round.size()), true);
      for (const auto& [first, second] : round) {
        REQUIRE(first + second == 2 * std::ssize(round) - 1);
      }
    }
    REQUIRE(round.size() == 1);
  }
}

TEST_CASE("a knockout's tie-break is points, forfeits, total score, seed") {
  const Pairing pairing{5, 2};
  CHECK(knockout_winner(pairing, {.points = {1.5, 0.5}, .scores = {0, 9}, .forfeits = {1, 0}},
                        true) == 5);
  CHECK(knockout_winner(pairing, {.scores = {0, 9}, .forfeits = {0, 1}}, true) == 5);
  CHECK(knockout_winner(pairing, {.scores = {9, 0}}, true) == 5);
  CHECK(knockout_winner(pairing, {.scores = {0, 9}}, false) == 5);
  CHECK(knockout_winner(pairing, {}, true) == 2);
}

}  // namespace agon::test
