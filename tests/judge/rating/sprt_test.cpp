#include "judge/rating/sprt.hpp"
#include "tests/judge/rating/simulation.hpp"
#include "tests/support/data.hpp"

#include <agon/protocol/text_file.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <functional>

namespace agon::judge::test {
namespace {

using stats::Decision;

struct Runs {
  double better = 0;
  double samples = 0;
};

/// Averages over many tests. `start()` gives a function that adds a sample and returns the LLR.
template <class Start>
Runs simulate(int tests, Start start) {
  Runs runs;
  for (int test = 0; test < tests; ++test) {
    auto next_llr = start();
    Decision decision = Decision::undecided;
    for (; decision == Decision::undecided; runs.samples += 1.0 / tests) {
      decision = stats::Risks().decide(next_llr());
    }
    runs.better += decision == Decision::better ? 1.0 / tests : 0;
  }
  return runs;
}

Runs duel(int tests, const std::function<int()>& half_points) {
  return simulate(tests, [&] {
    return [&, pairs = stats::Pentanomial{}]() mutable {
      ++pairs.at(half_points());
      return stats::pentanomial_llr(pairs, {});
    };
  });
}

Runs solo(int tests, const std::function<double()>& difference) {
  return simulate(tests, [&] {
    return [&, mean = stats::Mean()]() mutable {
      mean.add(difference());
      return stats::paired_llr(mean, stats::kDefaultEffect);
    };
  });
}

}  // namespace

TEST_CASE("Elo and the LLR equal the reference figures") {
  const Json vectors =
      field(parse_json(read_text_file(agon::test::data_path("ratings/vectors.json"), 1U << 20U)),
            "vectors");
  REQUIRE(vectors.size() == 8);
  for (const Json& vector : vectors) {
    INFO(string_field(vector, "id"));
    const auto pairs = vector["pentanomial"].get<stats::Pentanomial>();
    const stats::EloEstimate estimate = stats::estimate_elo(pairs);
    const stats::Risks risks{vector["alpha"], vector["beta"]};
    const double llr = stats::pentanomial_llr(
        pairs, {vector["elo0"], vector["elo1"], vector["model"] == "normalized"});
    for (const auto& [key, value] : {std::pair{"score", estimate.score},
                                     {"elo", estimate.elo},
                                     {"elo_error", estimate.elo_error},
                                     {"los_percent", 100 * estimate.los},
                                     {"llr", llr},
                                     {"llr_lower", risks.lower()},
                                     {"llr_upper", risks.upper()}}) {
      INFO(std::string(key), " is ", value);
      CHECK((vector[key].is_null() ? !std::isfinite(value)
                                   : std::abs(value - vector[key].get<double>()) < 0.001));
    }
    CHECK(vector["decision"] ==
          std::array{"continue", "H1", "H0"}.at(static_cast<std::size_t>(risks.decide(llr))));
  }
}

TEST_CASE("lopsided and uniform results give finite figures and a decision") {
  for (const bool normalized : {false, true}) {
    for (const auto& [pairs, expected] :
         {std::pair{stats::Pentanomial{0, 0, 0, 0, 100}, Decision::better},
          {{100, 0, 0, 0, 0}, Decision::not_better},
          {{0, 0, 100, 0, 0}, Decision::not_better},
          {{144, 3, 1, 0, 0}, Decision::not_better}}) {
      const double llr = stats::pentanomial_llr(pairs, {.normalized = normalized});
      CHECK(std::isfinite(llr));
      CHECK(stats::Risks().decide(llr) == expected);
      CHECK(std::isfinite(stats::cautious_elo(pairs).elo + stats::cautious_elo(pairs).elo_error));
    }
  }
  CHECK(solo(1, [] { return 0.0; }).better == 0);
  CHECK(solo(1, [] { return 3.0; }).better == 1);
}

TEST_CASE("the pentanomial test errs about as often as it says, and settles a clear lead quickly") {
  Rng rng(11);
  for (const Coupling coupling : {Coupling::independent, Coupling::alike, Coupling::drawish}) {
    const auto at = [&](double elo) {
      return duel(4000, [&] { return play_pair(rng, share_at(elo), coupling); });
    };
    const Runs equal = at(0);
    const Runs ahead = at(stats::EloHypotheses().elo1);
    const Runs clear = at(240);
    MESSAGE("coupling ", static_cast<int>(coupling), ": false better ", equal.better, " after ",
            2 * equal.samples, " games, false not better ", 1 - ahead.better, " after ",
            2 * ahead.samples, "; 240 Elo takes ", 2 * clear.samples);
    CHECK(equal.better < 0.065);
    CHECK(ahead.better > 0.935);
    CHECK(2 * clear.samples < 70);
  }
}

TEST_CASE(
    "the paired test errs about as often as it says, whatever the scale and shape of the scores") {
  Rng rng(12);
  // Each has mean 0 and deviation 1: normal; mostly ties; the difference of two skewed scores.
  const std::vector<std::function<double()>> shapes{
      [&] { return normal(rng); },
      [&] { return 2.0 * std::array{-1, 1, 0, 0, 0, 0, 0, 0}.at(rng.below(8)); },
      [&] {
        return std::log(1 / (1 - rng.uniform()) - 1) * std::numbers::sqrt3 / std::numbers::pi;
      }};
  for (const auto& noise : shapes) {
    const Runs equal = solo(2000, [&] { return 5000 * noise(); });
    const Runs ahead = solo(2000, [&] { return 0.01 * (noise() + stats::kDefaultEffect); });
    MESSAGE("false better ", equal.better, " after ", equal.samples, " games, false not better ",
            1 - ahead.better, " after ", ahead.samples);
    CHECK(equal.better < 0.065);
    CHECK(ahead.better > 0.935);
  }
}

TEST_CASE("where the seat decides most games, a test of the margin needs fewer than one of wins") {
  Rng rng(13);
  // The first seat's luck is ten times the agents' noise, so it decides 11 of 12 pairs.
  const auto margins = [&](double lead) {
    const double luck = 10 * normal(rng);
    return std::array{std::round(10 * (lead + luck + 1.3 * normal(rng))),
                      std::round(10 * (lead - luck + 1.3 * normal(rng)))};
  };
  const auto by_score = [&](double lead) {
    return solo(1000, [&] {
      const auto [first, second] = margins(lead);
      return first + second;
    });
  };
  // Half a standard deviation of a pair's mean margin, which is what the test looks for.
  const double lead = stats::kDefaultEffect * 1.3 / std::numbers::sqrt2;
  const Runs equal = by_score(0);
  const Runs ahead = by_score(lead);
  int one_each = 0;
  int pairs = 0;
  const auto half_points = [&] {
    int sum = 0;
    for (const double margin : margins(lead)) {
      sum += (margin > 0 ? 1 : 0) + (margin >= 0 ? 1 : 0);
    }
    ++pairs;
    one_each += sum == 2 ? 1 : 0;
    return sum;
  };
  // That lead is worth 13 Elo, so the test of wins is asked for just as much.
  stats::Mean games_by_wins;
  for (int run = 0; run < 100; ++run) {
    stats::Pentanomial seen{};
    int played = 0;
    do {
      ++seen.at(half_points());
      played += 2;
    } while (stats::Risks().decide(stats::pentanomial_llr(seen, {.elo1 = 13})) ==
             Decision::undecided);
    games_by_wins.add(played);
  }
  MESSAGE("margin: false better ", equal.better, ", false not better ", 1 - ahead.better, " after ",
          2 * ahead.samples, " games; wins take ", games_by_wins.value(), "; split pairs ",
          1.0 * one_each / pairs);
  CHECK(equal.better < 0.065);
  CHECK(ahead.better > 0.935);
  CHECK(4 * 2 * ahead.samples < games_by_wins.value());
}

}  // namespace agon::judge::test
