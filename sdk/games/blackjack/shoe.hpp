// A shoe of whole decks, from which cards are dealt without replacement.
#pragma once

#include <agon/games/blackjack/hand.hpp>

namespace agon::blackjack {

inline constexpr int kMaxDecks = 8;

/// A number for each card from the ace to the ten.
struct CardCounts {
  std::array<std::uint8_t, kTen> counts{};

  std::uint8_t& operator[](int card) { return counts[card - kAce]; }
  int operator[](int card) const { return counts[card - kAce]; }

  bool operator==(const CardCounts&) const = default;
};

/// What is left of `decks` decks.
struct Shoe {
  /// One hand uses cards that add up to no more than this, with aces as 1.
  static constexpr int kMostPipsOfHand = 51;

  int decks = 1;
  CardCounts gone;

  [[nodiscard]] int left(int card) const { return decks * (card == kTen ? 16 : 4) - gone[card]; }
  [[nodiscard]] int size() const {
    return sum([](int /*card*/) { return 1; });
  }
  [[nodiscard]] bool lasts_a_hand() const {
    return sum([](int card) { return card; }) >= kMostPipsOfHand;
  }

  /// Whether the shoe must be shuffled before the next hand. `penetration` is in percent.
  [[nodiscard]] bool is_spent(int penetration) const {
    return 100 * size() <= (100 - penetration) * 4 * kRanks * decks || !lasts_a_hand();
  }

  /// The card at `index`, if the remaining cards are sorted in ascending order.
  [[nodiscard]] int card_at(int index) const {
    int card = kAce;
    while (card < kTen && index >= left(card)) {
      index -= left(card++);
    }
    return card;
  }

 private:
  template <class Weight>
  [[nodiscard]] int sum(Weight weight) const {
    int total = 0;
    for (int card = kAce; card <= kTen; ++card) {
      total += weight(card) * left(card);
    }
    return total;
  }
};

}  // namespace agon::blackjack
