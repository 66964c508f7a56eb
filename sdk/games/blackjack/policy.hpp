// A Blackjack policy, which is a table of when to hit and when to stick, and its file format.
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

/// One row of the table: H or S for each of the dealer's cards, from the ace to the ten.
std::string policy_row(const Policy& policy, int total, bool soft);

/// Reads a policy file. Throws InputError if it is invalid.
Policy read_policy(const std::string& path);

/// The text of a policy file.
std::string policy_text(const Policy& policy);

}  // namespace agon::blackjack
