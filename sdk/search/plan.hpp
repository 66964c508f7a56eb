// Moves that an agent has worked out in advance, in a solo game without chance.
#pragma once

#include <deque>
#include <optional>
#include <vector>

namespace agon {

template <class Environment>
class Plan {
  using Action = Environment::Action;

 public:
  void set(const Environment& env, const std::vector<Action>& actions) {
    expected_ = env;
    actions_.assign(actions.begin(), actions.end());
  }

  /// Whether a move is left, and the game stands where the plan expects.
  [[nodiscard]] bool fits(const Environment& env) const {
    return !actions_.empty() && expected_->observe() == env.observe();
  }

  /// Takes the next move of a plan that fits.
  Action next() {
    const Action action = actions_.front();
    actions_.pop_front();
    expected_->step(action);
    return action;
  }

 private:
  std::optional<Environment> expected_;
  std::deque<Action> actions_;
};

}  // namespace agon
