// Plan keeps the moves that an agent has worked out in advance, in a one-player game without
// chance.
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

  /// Whether a move is left, and `env` is in the position that the plan expects.
  [[nodiscard]] bool fits(const Environment& env) const {
    return !actions_.empty() && expected_->observe() == env.observe();
  }

  /// Removes and returns the next move. fits() must be true.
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
