// The Blackjack environment: Env, with helpers for the hand in play.
#pragma once

#include <agon/env.hpp>
#include <agon/games/blackjack/arrays.hpp>

#include <ostream>

namespace agon {

/// A copy draws the same cards as its original; see resampled(). In a match, the hole card and all
/// later cards come from the agent's own generator, so they differ from the judge's.
class BlackjackEnv : public Env<Blackjack> {
 public:
  using Env::Env;

  static constexpr int kStick = blackjack::kStick;
  static constexpr int kHit = blackjack::kHit;

  [[nodiscard]] static int action_count() { return 2; }

  [[nodiscard]] int total() const { return board().total; }
  [[nodiscard]] bool soft() const { return board().soft; }
  /// The card that the dealer shows; an ace is 1.
  [[nodiscard]] int dealer() const { return board().dealer; }

  /// The cards that have not been shown since the shuffle, the hole card among them. It needs the
  /// option `decks`.
  [[nodiscard]] blackjack::Shoe unseen() const { return {options().decks, state().seen}; }

  /// The same position, with the hidden cards drawn again.
  [[nodiscard]] BlackjackEnv resampled(Rng& rng) const {
    return BlackjackEnv(Blackjack::restore(options(), observe(), rng, nullptr));
  }

  friend std::ostream& operator<<(std::ostream& out, const BlackjackEnv& env) {
    if (!env.done()) {
      out << (env.soft() ? "soft " : "hard ") << env.total() << " against " << env.dealer() << ", ";
    }
    return out << "score " << env.score() << " after " << env.state().hand << " hands\n";
  }
};

}  // namespace agon
