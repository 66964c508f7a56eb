// Blackjack's exact expected returns and its optimal policy, by dynamic programming.
#pragma once

#include <agon/games/blackjack/policy.hpp>
#include <agon/games/blackjack/shoe.hpp>

#include <array>

namespace agon::blackjack {

struct Values {
  Policy policy;
  /// Indexed by Situation::index(), then by action: the expected return of taking that action and
  /// then following `policy`. With naturals, the values assume that the dealer has none.
  std::array<std::array<double, 2>, kSituations> actions{};
  double per_hand = 0;  ///< The expected return of a whole hand, before it is dealt.

  /// The expected return of following `policy` from the situation with that index.
  [[nodiscard]] double state(int index) const { return actions[index][policy[index]]; }
};

/// The values of `policy`. What follows a hit that does not end the hand is multiplied by
/// `discount`.
Values evaluate(const Policy& policy, bool naturals, double discount = 1);

/// The best policy, with its values.
Values solve(bool naturals, double discount = 1);

/// The best policy for an endless deck with the same card proportions as `shoe`, which must not be
/// empty.
Policy best_policy(const Shoe& shoe, bool naturals);

}  // namespace agon::blackjack
