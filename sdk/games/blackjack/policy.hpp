// A way to play Blackjack, as a table, and its file.
#pragma once

#include <agon/games/blackjack/hand.hpp>

#include <string>
#include <vector>

namespace agon::blackjack {

/// kHit or kStick, by Situation::index().
using Policy = std::vector<int>;

/// Sticks on `stick` or more, soft or hard.
inline Policy threshold_policy(int stick) {
  Policy policy(kSituations);
  for (int index = 0; index < kSituations; ++index) {
    policy[index] = Situation::at(index).total < stick ? kHit : kStick;
  }
  return policy;
}

/// H or S against each card of the dealer, from the ace to the ten.
std::string policy_row(const Policy& policy, int total, bool soft);

/// Throws InputError.
Policy read_policy(const std::string& path);

/// The text of a policy file.
std::string policy_text(const Policy& policy);

}  // namespace agon::blackjack
