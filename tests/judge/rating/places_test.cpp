// Leads, ranges of places and separated finals, checked against events whose truth is known.
#include "judge/rating/ratings.hpp"
#include "tests/judge/rating/simulation.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

namespace agon::judge::test {
namespace {

using stats::PlaceRange;

/// Agent 0 is the best, and the last is `range` behind it.
double strength_of(int agent, int agents, double range) { return -range * agent / (agents - 1); }

/// Each agent meets `opponents` random others, or all if that is 0, on `pairs` seeds.
void play_event(stats::RatingPool& pool, Rng& rng, int agents, int opponents, int pairs,
                double range, Coupling coupling) {
  for (int a = 0; a < agents; ++a) {
    for (int meeting = 0; meeting < (opponents > 0 ? opponents / 2 : a); ++meeting) {
      const int b = opponents > 0 ? (a + 1 + rng.below(agents - 1)) % agents : meeting;
      const double share = share_at(strength_of(a, agents, range) - strength_of(b, agents, range));
      for (int pair = 0; pair < pairs; ++pair) {
        pool.add(a, b, play_pair(rng, share, coupling) / 2.0, 2);
      }
    }
  }
}

void count_true_places(stats::Mean& held, const std::vector<PlaceRange>& ranges) {
  for (int place = 1; const PlaceRange& range : ranges) {
    held.add(range.best <= place && place <= range.worst ? 1 : 0);
    ++place;
  }
}

/// Whether a look at the standings declares any neighbours in an order that is not true.
template <class Lead>
bool declares_wrongly(int agents, int looks, double range, Lead lead) {
  std::vector<int> order(agents);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](int one) { return lead(one, 0).value; });
  return std::ranges::adjacent_find(order, [&](int upper, int lower) {
           return (range == 0 || upper > lower) &&
                  stats::is_separated(lead(upper, lower), looks, agents - 1);
         }) != order.end();
}

}  // namespace

TEST_CASE("the intervals of leads and the ranges of places hold the truth") {
  Rng rng(11);
  for (const auto& [agents, opponents, pairs, range] : {std::tuple{2, 0, 20, 0.1},
                                                        {8, 0, 5, 0.1},
                                                        {8, 0, 5, 600},
                                                        {30, 6, 2, 400},
                                                        {600, 10, 5, 0.1},
                                                        {600, 10, 5, 600}}) {
    stats::Mean leads;
    stats::Mean places;
    for (int event = 0; event < 3000 / agents; ++event) {
      stats::RatingPool pool(agents);
      play_event(pool, rng, agents, opponents, pairs, range, static_cast<Coupling>(event % 4));
      const stats::RatingFit fit = pool.fit();
      count_true_places(places, fit.places());
      for (int agent = 1; agent < agents; ++agent) {
        const stats::Difference lead = fit.lead(agent - 1, agent);
        leads.add(std::abs(lead.value - range / (agents - 1)) <= lead.error ? 1 : 0);
      }
    }
    MESSAGE(agents, " agents over ", range, " Elo: leads ", leads.value(), ", places ",
            places.value());
    CHECK(std::abs(leads.value() - 0.95) < 0.025);
    CHECK(places.value() > 0.93);
  }
}

TEST_CASE("clear results give single places, and an agent with no game may have any") {
  stats::RatingPool pool(4);
  for (int pair = 0; pair < 100; ++pair) {
    pool.add(2, 0, 1 + pair % 2, 2);
    pool.add(0, 1, 1 + pair % 2, 2);
  }
  CHECK(pool.fit().places() == std::vector<PlaceRange>{{2, 3}, {3, 4}, {1, 2}, {1, 4}});

  const double none = stats::kUnknown;
  // The seeds differ far more than the agents do.
  CHECK(stats::places_by_score({{0, 900, 50, 7, 300, 20, 80},
                                {9, 910, 61, 16, 311, 30, none},
                                {5, 904, 55, 12, 306, 24, 85}}) ==
        std::vector<PlaceRange>{{3, 3}, {1, 1}, {2, 2}});
  CHECK(stats::places_by_score({{1, 1}, {0, 0}, {none, none}, {}}) ==
        std::vector<PlaceRange>(4, {1, 4}));
}

TEST_CASE("the ranges of places by score hold the truth") {
  Rng rng(2);
  for (const auto& [agents, seeds, range] :
       {std::tuple{2, 8, 0.001}, {10, 20, 0.001}, {10, 20, 3}, {500, 30, 0.001}, {500, 30, 5}}) {
    stats::Mean places;
    for (int event = 0; event < 3000 / agents; ++event) {
      std::vector<std::vector<double>> scores(agents);
      for (int seed = 0; seed < seeds; ++seed) {
        const double luck = 10 * normal(rng);
        for (int agent = 0; agent < agents; ++agent) {
          scores[agent].push_back(luck + strength_of(agent, agents, range) + normal(rng));
        }
      }
      count_true_places(places, stats::places_by_score(scores));
    }
    MESSAGE(agents, " solo agents over ", range, " deviations: places ", places.value());
    CHECK(places.value() > 0.93);
  }
}

TEST_CASE("a final that goes on until it is separated rarely declares a wrong order") {
  constexpr int kEvents = 1000;
  Rng rng(4);
  for (const Coupling coupling : {Coupling::independent, Coupling::alike, Coupling::drawish}) {
    for (const auto& [agents, looks, pairs, range] :
         {std::tuple{2, 2, 3, 0}, {2, 10, 1, 0}, {2, 20, 10, 0}, {4, 5, 2, 0}, {4, 10, 5, 20}}) {
      int wrong = 0;
      for (int event = 0; event < kEvents; ++event) {
        stats::RatingPool pool(agents);
        bool is_wrong = false;
        for (int look = 0; look < looks && !is_wrong; ++look) {
          play_event(pool, rng, agents, 0, pairs, range, coupling);
          is_wrong = declares_wrongly(agents, looks, range,
                                      std::bind_front(&stats::RatingFit::lead, pool.fit()));
        }
        wrong += is_wrong ? 1 : 0;
      }
      MESSAGE("coupling ", static_cast<int>(coupling), ", ", agents, " agents, ", looks, " looks, ",
              2 * pairs, " games each: wrong ", 1.0 * wrong / kEvents);
      CHECK(wrong <= 0.05 * kEvents);
    }
  }
}

TEST_CASE("so does a final of a solo game, also with scores that are only 0 or 1") {
  constexpr int kEvents = 2000;
  Rng rng(6);
  for (const bool is_whole : {false, true}) {
    for (const auto& [looks, seeds] : {std::pair{2, 2}, {2, 8}, {10, 1}, {10, 10}}) {
      int wrong = 0;
      for (int event = 0; event < kEvents; ++event) {
        stats::Mean lead;
        bool is_wrong = false;
        for (int look = 0; look < looks && !is_wrong; ++look) {
          for (int seed = 0; seed < seeds; ++seed) {
            lead.add(is_whole ? 2 * rng.below(2) - 1 : normal(rng));
          }
          stats::Difference upper = stats::difference_of(lead);
          upper.value = std::abs(upper.value);
          is_wrong = stats::is_separated(upper, looks, 1);
        }
        wrong += is_wrong ? 1 : 0;
      }
      MESSAGE("whole scores ", is_whole, ", ", looks, " looks, ", seeds, " seeds each: wrong ",
              1.0 * wrong / kEvents);
      CHECK(wrong <= 0.05 * kEvents);
    }
  }
}

TEST_CASE("a real lead is separated") {
  stats::RatingPool pool(2);
  stats::Mean lead;
  for (int seed = 0; seed < 20; ++seed) {
    pool.add(0, 1, 2, 2);
    lead.add(3);
  }
  CHECK(stats::is_separated(pool.fit().lead(0, 1), 10, 3));
  CHECK_FALSE(stats::is_separated(pool.fit().lead(1, 0), 10, 3));
  CHECK(stats::is_separated(stats::difference_of(lead), 10, 3));
  CHECK_FALSE(stats::is_separated({}, 10, 3));
}

}  // namespace agon::judge::test
