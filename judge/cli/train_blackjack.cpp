#include "agents/training/blackjack.hpp"
#include "judge/cli/train.hpp"
#include "judge/platform/text.hpp"

#include <agon/games/blackjack/rules.hpp>

namespace agon::judge::cli {
namespace {

constexpr int kTextbookThreshold = 20;

struct BlackjackArguments {
  TrainFlags flags;
  int usual_episodes = 0;
  std::optional<int> episodes;
  std::optional<std::string> visits;
  std::optional<double> step;
  std::optional<double> discount;
  std::optional<int> stick;
  std::optional<std::string> policy;

  void add_to(Parser& command) {
    command.integer("--episodes", episodes, 1, 2'000'000'000,
                    fmt::format("Hands to play (default: {})", usual_episodes));
    flags.add_to(command);
  }

  void add_estimator_to(Parser& command) {
    command
        .text("--visits", "first|every", visits,
              "The visits to a state that count (default: first)")
        .real("--step", step, 0, 1, "A constant step size (default: 0, for sample means)")
        .real("--discount", discount, 0, 1, "The worth of a reward one move later (default: 1)");
  }

  [[nodiscard]] BlackjackTraining training() const {
    if (parse_assignments(flags.options).contains("hands")) {
      throw InputError("the option hands is for matches; here, give --episodes");
    }
    const Json counted =
        Setting::choice("--visits", {"first", "every"}, "").parse(visits.value_or("first"));
    return {.naturals = blackjack::Codec::read_options(flags.game_options()).naturals,
            .episodes = episodes.value_or(usual_episodes),
            .learning = {.every_visit = counted == "every",
                         .step = step.value_or(0),
                         .discount = discount.value_or(1),
                         .seed = flags.seed()}};
  }
};

int run_predict(const BlackjackArguments& arguments) {
  if (arguments.policy && arguments.stick) {
    throw InputError("--stick and --policy each name a policy; keep one");
  }
  const blackjack::Policy policy =
      arguments.policy ? blackjack::read_policy(*arguments.policy)
                       : blackjack::threshold_policy(arguments.stick.value_or(kTextbookThreshold));
  const BlackjackTraining training = arguments.training();
  return arguments.flags.run([&](const OutputFolder& folder, const Progress& progress) {
    return train_prediction(training, policy, folder, progress);
  });
}

std::shared_ptr<BlackjackArguments> arguments_for(const std::string& method, int episodes) {
  return std::make_shared<BlackjackArguments>(BlackjackArguments{{"blackjack", method}, episodes});
}

}  // namespace

void add_train_blackjack(Parser& train) {
  Parser game = train.command("blackjack", "Values and policies, by Monte Carlo methods");
  game.examples({"agon train blackjack mc-es"});

  const auto values = arguments_for("predict", 10'000'000);
  Parser predict = game.command("predict", "What each hand is worth under a policy",
                                [values] { return run_predict(*values); });
  predict
      .integer(
          "--stick", values->stick, blackjack::kFirstChoice, blackjack::kBest,
          fmt::format("The policy: stick on this total or more (default: {})", kTextbookThreshold))
      .text("--policy", "FILE", values->policy, "The policy: a policy.json");
  values->add_estimator_to(predict);
  values->add_to(predict);
  predict.examples({"agon train blackjack predict --stick 18 --step 0.001 --discount 0.9"});

  const auto policy = arguments_for("mc-es", 100'000'000);
  Parser control = game.command("mc-es", "A policy, by control with exploring starts", [policy] {
    return policy->flags.run(std::bind_front(train_control, policy->training()));
  });
  policy->add_estimator_to(control);
  policy->add_to(control);
  control.examples({"agon train blackjack mc-es",
                    "agon match blackjack policy:file=blackjack-mc-es/policy.json"});

  const auto each = arguments_for("thresholds", 20'000'000);
  Parser thresholds = game.command("thresholds", "The return of sticking on each total", [each] {
    return each->flags.run(std::bind_front(train_thresholds, each->training()));
  });
  each->add_to(thresholds);
  thresholds.examples({"agon train blackjack thresholds -o naturals=false"});
}

}  // namespace agon::judge::cli
