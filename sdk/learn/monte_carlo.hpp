// Monte Carlo prediction and control for episodic tasks with few states, as in chapter 5 of Sutton
// and Barto, "Reinforcement Learning: An Introduction".
#pragma once

#include <agon/random.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace agon {

/// The state after an episode's last step.
inline constexpr int kEpisodeOver = -1;

struct Transition {
  int state = kEpisodeOver;
  double reward = 0;
};

/// States and actions are numbers from 0. Every episode must end, whatever the policy. An episode
/// may end in reset(), before any action, and only then does reset() give a reward.
template <class T>
concept Task = requires(T& task, int state, int action, Rng& rng) {
  { task.states() } -> std::same_as<int>;
  { task.actions() } -> std::same_as<int>;
  { task.reset(rng) } -> std::same_as<Transition>;
  { task.step(action, rng) } -> std::same_as<Transition>;
};

/// A task that can begin an episode in any state.
template <class T>
concept ExplorableTask =
    Task<T> && requires(T& task, int state, Rng& rng) { task.reset_to(state, rng); };

/// A running estimate of a mean.
class Estimate {
 public:
  /// With a `step` of 0, the value is the sample mean. Otherwise `step` is a constant step size:
  /// the value starts at 0, and moves by that fraction of its distance to each sample.
  explicit Estimate(double step = 0) : step_(step) {}

  void add(double sample) {
    ++count_;
    sum_ += sample;
    squares_ += sample * sample;
    recent_ += step_ * (sample - recent_);
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] double value() const { return step_ > 0 || count_ == 0 ? recent_ : mean(); }

  /// The half-width of a 95% interval, for independent samples. With a step, it includes what is
  /// left of the starting value. Infinite with fewer than two samples.
  [[nodiscard]] double error() const {
    if (count_ < 2) {
      return std::numeric_limits<double>::infinity();
    }
    const auto n = static_cast<double>(count_);
    const double variance = std::max(0.0, (squares_ - sum_ * mean()) / (n - 1));
    if (step_ == 0) {
      return kNormal95 * std::sqrt(variance / n);
    }
    const double start_weight = std::pow(1 - step_, n);
    const double share = step_ / (2 - step_) * (1 - start_weight * start_weight);
    return kNormal95 * std::sqrt(variance * share) + start_weight * std::abs(mean());
  }

 private:
  static constexpr double kNormal95 = 1.959964;

  [[nodiscard]] double mean() const { return sum_ / static_cast<double>(count_); }

  double step_;
  std::int64_t count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  double recent_ = 0;
};

struct MonteCarloOptions {
  bool every_visit = false;  ///< If false, only an episode's first visit to a state counts.
  double step = 0;           ///< The step size; see Estimate.
  double discount = 1;
  std::uint64_t seed = 0;
};

namespace detail {

/// The steps of one episode. A key is a state, or a state with an action.
class Episode {
 public:
  Episode(int keys, const MonteCarloOptions& options) : options_(options), visits_(keys) {}

  void add(int key, double reward) {
    // Field by field: a whole Transition would be copied through the stack, which stalls the CPU.
    Transition& step = steps_.emplace_back();
    step.state = key;
    step.reward = reward;
    ++visits_[key];
  }

  /// Calls `learn(key, return)` for each visit that counts, and gives the whole episode's return.
  template <class Learn>
  double finish(Learn learn) {
    double total = 0;
    for (; !steps_.empty(); steps_.pop_back()) {
      const auto [key, reward] = steps_.back();
      total = reward + options_.discount * total;
      if (--visits_[key] == 0 || options_.every_visit) {
        learn(key, total);
      }
    }
    return total;
  }

 private:
  MonteCarloOptions options_;
  std::vector<Transition> steps_;
  std::vector<int> visits_;
};

}  // namespace detail

/// Estimates what each state is worth under a fixed policy.
template <Task T>
class MonteCarloPrediction {
 public:
  /// `policy` has an action for each state.
  MonteCarloPrediction(T task, std::vector<int> policy, const MonteCarloOptions& options = {})
      : task_(std::move(task)),
        policy_(std::move(policy)),
        rng_(options.seed),
        episode_(task_.states(), options),
        values_(task_.states(), Estimate(options.step)) {}

  /// Plays more episodes. The outcome does not depend on how they are split between calls.
  void run(std::int64_t episodes) {
    for (; episodes > 0; --episodes) {
      Transition now = task_.reset(rng_);
      const double at_once = now.reward;
      while (now.state != kEpisodeOver) {
        const int state = now.state;
        now = task_.step(policy_[state], rng_);
        episode_.add(state, now.reward);
      }
      returns_.add(at_once +
                   episode_.finish([this](int state, double total) { values_[state].add(total); }));
    }
  }

  [[nodiscard]] const std::vector<Estimate>& values() const { return values_; }

  /// The mean return of an episode.
  [[nodiscard]] const Estimate& returns() const { return returns_; }

 private:
  T task_;
  std::vector<int> policy_;
  Rng rng_;
  detail::Episode episode_;
  std::vector<Estimate> values_;
  Estimate returns_;
};

/// Monte Carlo control with exploring starts. Each episode begins with a random state and action
/// and goes on by the policy, which is greedy for the action values so far.
template <ExplorableTask T>
class MonteCarloControl {
 public:
  explicit MonteCarloControl(T task, const MonteCarloOptions& options = {})
      : task_(std::move(task)),
        rng_(options.seed),
        episode_(task_.states() * task_.actions(), options),
        values_(task_.states() * task_.actions(), Estimate(options.step)),
        policy_(task_.states()) {}

  /// Plays more episodes. The outcome does not depend on how they are split between calls.
  void run(std::int64_t episodes) {
    const int actions = task_.actions();
    for (; episodes > 0; --episodes) {
      int key = rng_.below(task_.states() * actions);
      task_.reset_to(key / actions, rng_);
      while (true) {
        const Transition next = task_.step(key % actions, rng_);
        episode_.add(key, next.reward);
        if (next.state == kEpisodeOver) {
          break;
        }
        key = next.state * actions + policy_[next.state];
      }
      episode_.finish([this](int visited, double total) { learn(visited, total); });
    }
  }

  [[nodiscard]] const Estimate& value(int state, int action) const {
    return values_[state * task_.actions() + action];
  }

  /// The best action for each state. Ties go to the lowest.
  [[nodiscard]] const std::vector<int>& policy() const { return policy_; }

 private:
  void learn(int key, double total) {
    values_[key].add(total);
    const int state = key / task_.actions();
    int best = 0;
    for (int action = 1; action < task_.actions(); ++action) {
      best = value(state, action).value() > value(state, best).value() ? action : best;
    }
    policy_[state] = best;
  }

  T task_;
  Rng rng_;
  detail::Episode episode_;
  std::vector<Estimate> values_;
  std::vector<int> policy_;
};

}  // namespace agon
