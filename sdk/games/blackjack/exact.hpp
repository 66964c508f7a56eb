// Blackjack's exact values, by dynamic programming.
#pragma once

#include <agon/games/blackjack/policy.hpp>
#include <agon/games/blackjack/shoe.hpp>

#include <array>

namespace agon::blackjack {

struct Values {
  Policy policy;
  /// By Situation::index(), then action: the expected return of that action, then the policy's.
  /// With naturals, these know that the dealer has none.
  std::array<std::array<double, 2>, kSituations> actions{};
  double per_hand = 0;  ///< The expected return from the deal on.

  [[nodiscard]] double state(int index) const { return actions[index][policy[index]]; }
};

/// The values of `policy`. What follows a hit that does not end the hand is multiplied by
/// `discount`.
Values evaluate(const Policy& policy, bool naturals, double discount = 1);

/// The best policy, with its values.
Values solve(bool naturals, double discount = 1);

/// The best policy for an endless deck that has the shares of `shoe`, which must not be empty.
Policy best_policy(const Shoe& shoe, bool naturals);

}  // namespace agon::blackjack
