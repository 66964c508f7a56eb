#include "agents/training/blackjack.hpp"
#include "judge/cli/train.hpp"
#include "judge/platform/text.hpp"

#include <agon/games/blackjack/rules.hpp>

namespace agon::judge::cli {
namespace {

constexpr int kTextbookThreshold = 20;

/// The flags of every method.
struct BlackjackFlags {
  Arguments& command;
  const char* method = "";
  int usual_episodes = 0;
  int& episodes = command.integer("--episodes", 1, 2'000'000'000, "Hands to play (default: {})",
                                  usual_episodes);
  TrainFlags train{command, "blackjack", method};

  [[nodiscard]] BlackjackTraining training(MonteCarloOptions learning) const {
    if (parse_assignments(train.options).contains("hands")) {
      throw InputError("the option hands is for matches; here, give --episodes");
    }
    const bool naturals = blackjack::Codec::read_options(train.game_options()).naturals;
    learning.seed = train.seed();
    return {naturals, episodes, learning};
  }
};

struct EstimatorFlags {
  Arguments& command;
  OptionalText& visits =
      command.text("--visits", "first|every", "The visits to a state that count (default: first)");
  double& step =
      command.real("--step", 0, 1, "A constant step size (default: {}, for sample means)", 0);
  double& discount =
      command.real("--discount", 0, 1, "The worth of a reward one move later (default: {})", 1);

  [[nodiscard]] MonteCarloOptions learning() const {
    const Json counted =
        Setting::choice("--visits", {"first", "every"}, "").parse(visits.value_or("first"));
    return {.every_visit = counted == "every", .step = step, .discount = discount};
  }
};

struct PredictArguments : Arguments {
  std::optional<int>& stick = integer(
      "--stick", blackjack::kFirstChoice, blackjack::kBest,
      fmt::format("The policy: stick on this total or more (default: {})", kTextbookThreshold));
  OptionalText& policy = text("--policy", "FILE", "The policy: a policy.json");
  EstimatorFlags estimator{*this};
  BlackjackFlags flags{*this, "predict", 10'000'000};
};

struct ControlArguments : Arguments {
  EstimatorFlags estimator{*this};
  BlackjackFlags flags{*this, "mc-es", 100'000'000};
};

struct ThresholdsArguments : Arguments {
  BlackjackFlags flags{*this, "thresholds", 20'000'000};
};

int run_predict(const PredictArguments& arguments) {
  if (arguments.policy && arguments.stick) {
    throw InputError("--stick and --policy each name a policy; keep one");
  }
  const blackjack::Policy policy =
      arguments.policy ? blackjack::read_policy(*arguments.policy)
                       : blackjack::threshold_policy(arguments.stick.value_or(kTextbookThreshold));
  const BlackjackTraining training = arguments.flags.training(arguments.estimator.learning());
  return arguments.flags.train.run(std::bind_front(train_prediction, training, policy));
}

int run_control(const ControlArguments& arguments) {
  const BlackjackTraining training = arguments.flags.training(arguments.estimator.learning());
  return arguments.flags.train.run(std::bind_front(train_control, training));
}

int run_thresholds(const ThresholdsArguments& arguments) {
  return arguments.flags.train.run(std::bind_front(train_thresholds, arguments.flags.training({})));
}

}  // namespace

Subcommand blackjack_training() {
  return {"blackjack",
          "Values and policies, by Monte Carlo methods",
          {"agon train blackjack mc-es"},
          {Subcommand("predict", "What each hand is worth under a policy", run_predict,
                      {"agon train blackjack predict --stick 18 --step 0.001 --discount 0.9"}),
           Subcommand("mc-es", "A policy, by control with exploring starts", run_control,
                      {"agon train blackjack mc-es",
                       "agon match blackjack policy:file=blackjack-mc-es/policy.json"}),
           Subcommand("thresholds", "The return of sticking on each total", run_thresholds,
                      {"agon train blackjack thresholds -o naturals=false"})}};
}

}  // namespace agon::judge::cli
