#include "agents/training/blackjack_report.hpp"

#include <agon/games/blackjack/task.hpp>
#include <agon/protocol/text.hpp>

#include <iomanip>

namespace agon {
namespace {

using namespace blackjack;
using Prediction = MonteCarloPrediction<HandTask>;

/// Runs all the episodes, and takes `measure()` a few times in each power of ten.
template <class Learner, class Measure>
Series learn(Learner& learner, std::int64_t episodes, Measure measure, const Progress& progress) {
  constexpr std::int64_t kQuiet = 5'000'000;  // Fewer episodes are too quick to report.
  Series curve;
  std::int64_t played = 0;
  for (std::int64_t power = 1000; played < episodes; power *= 10) {
    for (const int times : {1, 2, 3, 5, 7}) {
      const std::int64_t goal = std::min(episodes, times * power);
      if (goal == played) {
        break;
      }
      learner.run(goal - std::exchange(played, goal));
      curve.points.push_back(measure(static_cast<double>(played)));
      if (played >= kQuiet && progress) {
        progress(cat(played, " of ", episodes, " episodes"));
      }
    }
  }
  return curve;
}

/// A horizontal line across the width of `curve`.
Series level(std::string name, double value, const Series& curve) {
  return {std::move(name), {{curve.points.front().x, value}, {curve.points.back().x, value}}, true};
}

double rms_error(const std::vector<Estimate>& values, const Values& exact) {
  double sum = 0;
  for (int index = 0; index < kSituations; ++index) {
    const double miss = values[index].value() - exact.state(index);
    sum += miss * miss;
  }
  return std::sqrt(sum / kSituations);
}

std::string interval_text(const Estimate& estimate) {
  return cat(fixed(estimate.value(), 5), " ± ", fixed(estimate.error(), 5));
}

OrderedJson return_fields(const Estimate& estimate, double exact) {
  return {{"return", json_number(estimate.value())},
          {"return_error", json_number(estimate.error())},
          {"exact_return", json_number(exact)}};
}

}  // namespace

TrainingSummary train_prediction(const BlackjackTraining& training, const Policy& policy,
                                 const OutputFolder& folder, const Progress& progress) {
  folder.claim(blackjack_files());
  BlackjackReport report{.method = "predict", .policy = policy};
  report.exact = evaluate(policy, training.naturals, training.learning.discount);
  Prediction learner(HandTask(training.naturals), policy, training.learning);
  const auto error = [&](double episodes) {
    return ChartPoint{episodes, rms_error(learner.values(), report.exact)};
  };
  const Series curve = learn(learner, training.episodes, error, progress);

  report.values = learner.values();
  report.curve = {"Error of the values", "episodes", "root mean square error", {curve}, true};
  report.text =
      cat(values_table(report.values), "Return a hand: ", interval_text(learner.returns()),
          " (exact: ", fixed(report.exact.per_hand, 5), ")\nThe values are off by ",
          fixed(curve.points.back().y, 4), " (root mean square)\n");
  report.json = return_fields(learner.returns(), report.exact.per_hand);
  report.json["rms_error"] = json_number(curve.points.back().y);
  return publish(training, std::move(report), folder);
}

TrainingSummary train_control(const BlackjackTraining& training, const OutputFolder& folder,
                              const Progress& progress) {
  folder.claim(blackjack_files());
  const double discount = training.learning.discount;
  MonteCarloControl learner(HandTask(training.naturals), training.learning);
  const auto worth = [&](double episodes) {
    return ChartPoint{episodes, evaluate(learner.policy(), training.naturals, discount).per_hand};
  };
  Series curve = learn(learner, training.episodes, worth, progress);
  curve.name = "the policy so far";

  BlackjackReport report{.method = "mc-es", .policy = learner.policy()};
  report.exact = solve(training.naturals, discount);
  int mistakes = 0;
  double worst = 0;
  for (int index = 0; index < kSituations; ++index) {
    const int action = report.policy[index];
    report.values.push_back(learner.value(index, action));
    mistakes += action != report.exact.policy[index] ? 1 : 0;
    worst = std::max(worst, report.exact.state(index) - report.exact.actions[index][action]);
  }
  report.describe_state = [&](int index, OrderedJson& json) {
    for (const auto& [name, action] : {std::pair{"q_stick", kStick}, {"q_hit", kHit}}) {
      json[name] = json_number(learner.value(index, action).value());
      json[cat(name, "_error")] = json_number(learner.value(index, action).error());
    }
  };
  const double best = report.exact.per_hand;
  report.curve = {"Exact return of the learned policy",
                  "episodes",
                  "return a hand",
                  {curve, level("the best policy", best, curve)},
                  true};
  report.text = cat(policy_table(report.policy), "It returns ", fixed(curve.points.back().y, 6),
                    " a hand; the best policy returns ", fixed(best, 6), "\nThey differ in ",
                    mistakes, " of ", kSituations, " situations",
                    mistakes > 0 ? ", by at most " + fixed(worst, 4) : "", '\n');
  report.json = {{"return", json_number(curve.points.back().y)},
                 {"best_return", json_number(best)},
                 {"mistakes", mistakes},
                 {"worst_mistake", json_number(worst)}};
  return publish(training, std::move(report), folder);
}

TrainingSummary train_thresholds(const BlackjackTraining& training, const OutputFolder& folder,
                                 const Progress& progress) {
  folder.claim(blackjack_files());
  folder.claim({"thresholds.svg"});
  BlackjackReport report{.method = "thresholds",
                         .text = "Stick on       Return a hand      Exact\n"};
  Series measured{.name = "measured, with 95% intervals"};
  OrderedJson records;
  ChartPoint best;
  for (int stick = kFirstChoice; stick <= kBest; ++stick) {
    const Values exact = evaluate(threshold_policy(stick), training.naturals);
    // Each threshold gets its own cards, so that the ten errors are independent.
    Prediction learner(HandTask(training.naturals), exact.policy,
                       {.seed = Rng(training.learning.seed, stick)()});
    const Estimate& returns = learner.returns();
    const auto mean = [&](double x) { return ChartPoint{x, returns.value(), returns.error()}; };
    Series curve = learn(learner, training.episodes, mean, nullptr);
    progress(cat("stick on ", stick, ": ", interval_text(returns)));

    measured.points.push_back(mean(stick));
    report.text += cat(std::setw(8), stick, std::setw(21), interval_text(returns), std::setw(11),
                       fixed(exact.per_hand, 5), '\n');
    records.emplace_back(OrderedJson{{"stick", stick}})
        .update(return_fields(returns, exact.per_hand));
    if (stick == kFirstChoice || returns.value() > best.y) {
      best = mean(stick);
      report.policy = exact.policy;
      report.values = learner.values();
      report.exact = exact;
      curve.name = "mean, with 95% intervals";
      report.curve = {cat("Return of sticking on ", stick),
                      "episodes",
                      "return a hand",
                      {curve, level("exact", exact.per_hand, curve)},
                      true};
    }
  }
  report.text += cat("\nSticking on ", best.x, " did best\n");
  report.json = {{"best", json_number(best.x)}, {"thresholds", records}};
  folder.write("thresholds.svg",
               line_chart({"Return of each threshold", "stick on", "return a hand", {measured}}));
  return publish(training, std::move(report), folder);
}

}  // namespace agon
