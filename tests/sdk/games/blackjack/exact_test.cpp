// The exact solution and the learners, against an independent calculation.
#include "tests/support/data.hpp"

#include <agon/games/blackjack/exact.hpp>
#include <agon/games/blackjack/task.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace agon::test {
namespace {

using namespace blackjack;

/// Calls `check(naturals, known)` for each variant of the rules.
template <class Check>
void for_each_variant(Check check) {
  for (const Json& known : data_records("blackjack/exact.jsonl")) {
    REQUIRE(array_field(known, "states").size() == kSituations);
    check(bool_field(field(known, "options"), "naturals"), known);
  }
}

int index_of(const Json& state) {
  return Situation{int_field(state, "total"), bool_field(state, "soft"), int_field(state, "dealer")}
      .index();
}

void check_control(std::int64_t episodes, double gap) {
  for_each_variant([&](bool naturals, const Json& known) {
    MonteCarloControl learner{HandTask(naturals)};
    learner.run(episodes);
    for (const Json& state : array_field(known, "states")) {
      const double edge = number_field(state, "q_hit") - number_field(state, "q_stick");
      if (std::abs(edge) > gap) {
        CHECK(learner.policy()[index_of(state)] == (edge > 0 ? kHit : kStick));
      }
    }
  });
}

/// About 95% of the intervals must hold the true value, and none may be far off.
void check_intervals(const std::vector<Estimate>& values, const Values& exact) {
  int inside = 0;
  for (int index = 0; index < kSituations; ++index) {
    const double miss = std::abs(values[index].value() - exact.state(index));
    inside += miss <= values[index].error() ? 1 : 0;
    CHECK(miss <= 2.5 * values[index].error());
  }
  CHECK(inside >= 180);
  CHECK(inside <= 198);
}

}  // namespace

TEST_CASE("dynamic programming gives every known value to 1e-6") {
  for_each_variant([](bool naturals, const Json& known) {
    const auto same = [](double value, const Json& object, const std::string& key) {
      return std::abs(value - number_field(object, key)) <= 1e-6;
    };
    const Values best = solve(naturals);
    const Values twenty = evaluate(threshold_policy(20), naturals);
    CHECK(same(best.per_hand, known, "optimal_ev"));
    for (int stick = 12; stick <= 21; ++stick) {
      CHECK(same(evaluate(threshold_policy(stick), naturals).per_hand, field(known, "threshold_ev"),
                 std::to_string(stick)));
    }
    for (const Json& state : array_field(known, "states")) {
      CHECK(same(best.actions[index_of(state)][kStick], state, "q_stick"));
      CHECK(same(best.actions[index_of(state)][kHit], state, "q_hit"));
      CHECK(same(twenty.state(index_of(state)), state, "v_stick_on_20"));
    }
  });
}

TEST_CASE("predictions are right within their errors") {
  for (const bool naturals : {true, false}) {
    for (const MonteCarloOptions& options :
         {MonteCarloOptions{}, {.every_visit = true, .discount = 0.5}, {.step = 0.01}}) {
      MonteCarloPrediction learner(HandTask(naturals), threshold_policy(20), options);
      learner.run(3'000'000);
      const Values exact = evaluate(threshold_policy(20), naturals, options.discount);
      check_intervals(learner.values(), exact);
      CHECK(std::abs(learner.returns().value() - exact.per_hand) < 2 * learner.returns().error());
    }
  }
}

TEST_CASE("control finds the clear decisions quickly") { check_control(5'000'000, 0.05); }

TEST_CASE("control finds all that differ by more than 0.01" * doctest::test_suite("long")) {
  check_control(100'000'000, 0.01);
}

TEST_CASE("the sample policy file is read") {
  const Policy policy = read_policy(data_path("blackjack/policy-1.json"));
  CHECK(policy[Situation{16, false, 5}.index()] == kHit);
  CHECK(policy[Situation{17, false, 5}.index()] == kStick);
  CHECK(policy[Situation{18, true, kAce}.index()] == kHit);
  CHECK(policy_row(policy, 18, true) == "HSSSSSSSHH");
}

}  // namespace agon::test
