// The arithmetic of one Blackjack hand, shared by the game, the learners and the exact solution.
#pragma once

#include <agon/random.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace agon::blackjack {

inline constexpr int kStick = 0;
inline constexpr int kHit = 1;

inline constexpr int kAce = 1;
inline constexpr int kTen = 10;
inline constexpr int kRanks = 13;
inline constexpr int kFirstChoice = 12;  ///< Below this the player draws without being asked.
inline constexpr int kDealerStands = 17;
/// The highest total that is not bust.
inline constexpr int kBest = 21;

/// The card of a rank from 0 to 12: an ace is 1, and the last four are tens.
constexpr int card_of_rank(int rank) { return std::min(rank + 1, kTen); }

/// What a hand's cards add up to.
struct Count {
  int low = 0;  ///< The total with every ace counted as 1.
  int aces = 0;

  constexpr void add(int card) {
    low += card;
    aces += card == kAce ? 1 : 0;
  }

  /// Whether an ace counts as 11.
  [[nodiscard]] constexpr bool soft() const { return total() != low; }
  [[nodiscard]] constexpr int total() const {
    // A product instead of &&, which would compile to an unpredictable branch.
    return low + 10 * int{aces > 0} * int{low + 10 <= kBest};
  }

  bool operator==(const Count&) const = default;
};

constexpr Count count_of(int first, int second) {
  Count count;
  count.add(first);
  count.add(second);
  return count;
}

constexpr bool is_natural(int first, int second) {
  return count_of(first, second).total() == kBest;
}

/// The dealer's total, after drawing with `draw()` as the rules say.
template <class Draw>
int dealer_total(Count count, Draw draw) {
  while (count.total() < kDealerStands) {
    count.add(draw());
  }
  return count.total();
}

/// The player's result: +1, 0 or -1. The player must not have passed 21.
constexpr int showdown(int player, int dealer) {
  const int standing = dealer * int{dealer <= kBest};
  return int{player > standing} - int{player < standing};
}

/// What a decision depends on: the player's total, whether it is soft, and the dealer's card.
struct Situation {
  int total = 0;  ///< 12 to 21.
  bool soft = false;
  int dealer = 0;  ///< The card shown; an ace is 1.

  /// From 0 to kSituations - 1: hard hands first, then by total, then by the dealer's card.
  [[nodiscard]] constexpr int index() const {
    return 100 * int{soft} + 10 * (total - kFirstChoice) + dealer - kAce;
  }
  static constexpr Situation at(int index) {
    return {index / 10 % 10 + kFirstChoice, index >= 100, index % 10 + kAce};
  }

  static constexpr Situation of(const Count& count, int dealer) {
    return {count.total(), count.soft(), dealer};
  }
  [[nodiscard]] constexpr Count count() const { return {total - 10 * int{soft}, int{soft}}; }

  bool operator==(const Situation&) const = default;
};

inline constexpr int kSituations = 200;

/// One side's cards, in the order drawn.
struct Hand {
  /// The longest hand is 21 aces and the card that passes 21.
  std::array<std::uint8_t, kBest + 1> cards{};
  int size = 0;
  Count count;

  /// The hand must not have passed 21.
  constexpr void add(int card) {
    cards[size++] = static_cast<std::uint8_t>(card);
    count.add(card);
  }

  [[nodiscard]] constexpr int total() const { return count.total(); }
  [[nodiscard]] constexpr auto begin() const { return cards.begin(); }
  [[nodiscard]] constexpr auto end() const { return cards.begin() + size; }

  bool operator==(const Hand&) const = default;
};

}  // namespace agon::blackjack
