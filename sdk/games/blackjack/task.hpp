// Blackjack as a task for the Monte Carlo learners: an episode is a hand, and a state is the index
// of a Situation. Cards come straight from the learner's generator, and tables do the arithmetic.
#pragma once

#include <agon/games/blackjack/hand.hpp>
#include <agon/learn/monte_carlo.hpp>

namespace agon::blackjack {

namespace detail {

/// A hand in one byte: twice its total, plus 1 if it is soft.
using Code = std::uint8_t;

constexpr Code code_of(const Count& count) { return 2 * count.total() + int{count.soft()}; }

/// A table from a code and the next rank to the code after that draw. A total of `stands` or more
/// does not change.
constexpr auto draw_table(int stands) {
  std::array<std::array<Code, 16>, std::size_t{2} * (kBest + kTen + 1)> table{};
  for (int code = 0; code < std::ssize(table); ++code) {
    for (int rank = 0; rank < kRanks; ++rank) {
      Count count = Situation{code / 2, code % 2 == 1}.count();
      count.add(card_of_rank(rank));
      table[code][rank] = code < 2 * stands ? code_of(count) : code;
    }
  }
  return table;
}

inline constexpr auto kForcedDraws = draw_table(kFirstChoice);
inline constexpr auto kDealerDraws = draw_table(kDealerStands);
inline constexpr auto kHits = draw_table(kBest + 1);

struct Seen {
  Code player;
  Code dealer;  ///< Of the card shown, alone.
  std::uint8_t shown;
};

/// By Situation::index().
inline constexpr auto kSeen = [] {
  std::array<Seen, kSituations> all{};
  for (int index = 0; index < kSituations; ++index) {
    const Situation situation = Situation::at(index);
    all[index] = {code_of(situation.count()), kHits[0][situation.dealer - kAce],
                  static_cast<std::uint8_t>(situation.dealer)};
  }
  return all;
}();

/// Extracts one rank from the high bits of a random word. After eight extractions, the bias is
/// still below 1e-10.
inline int take_rank(std::uint64_t& word) {
  const __uint128_t product = word * __uint128_t{kRanks};
  word = static_cast<std::uint64_t>(product);
  return static_cast<int>(product >> 64U);
}

/// Draws until the total is `stands` or more. It draws `Cards` cards at a time, and the table
/// ignores the surplus ones. That is faster than a branch on each card.
template <int Cards>
int draw_up(int code, const decltype(kHits)& table, int stands, Rng& rng) {
  do {
    std::uint64_t word = rng();
#pragma GCC unroll 8
    for (int card = 0; card < Cards; ++card) {
      code = table[code][take_rank(word)];
    }
  } while (code < 2 * stands);
  return code;
}

}  // namespace detail

class HandTask {
 public:
  explicit HandTask(bool naturals)
      : natural_(naturals ? detail::code_of(count_of(kAce, kTen)) : -1) {}

  static constexpr int states() { return kSituations; }
  static constexpr int actions() { return 2; }

  Transition reset(Rng& rng) {
    using namespace detail;
    std::uint64_t word = rng();
    const int shown = take_rank(word);
    shown_ = card_of_rank(shown);
    dealer_ = kHits[kHits[0][shown]][take_rank(word)];
    player_ = kHits[0][take_rank(word)];
    player_ = kHits[player_][take_rank(word)];
    if (player_ == natural_ || dealer_ == natural_) {
      return result(dealer_);
    }
    player_ = draw_up<2>(player_, kForcedDraws, kFirstChoice, rng);
    return {state()};
  }

  /// Starts a hand in `state`. With naturals, the dealer has none, as in a real game.
  void reset_to(int state, Rng& rng) {
    const detail::Seen& seen = detail::kSeen[state];
    player_ = seen.player;
    shown_ = seen.shown;
    do {
      dealer_ = detail::kHits[seen.dealer][rng.below(kRanks)];
    } while (dealer_ == natural_);
  }

  Transition step(int action, Rng& rng) {
    if (action == kStick) {
      return result(detail::draw_up<4>(dealer_, detail::kDealerDraws, kDealerStands, rng));
    }
    player_ = detail::kHits[player_][rng.below(kRanks)];
    return player_ / 2 > kBest ? Transition{kEpisodeOver, -1} : Transition{state()};
  }

 private:
  [[nodiscard]] int state() const {
    return Situation{player_ >> 1, (player_ & 1) != 0, shown_}.index();
  }

  [[nodiscard]] Transition result(int dealer) const {
    return {kEpisodeOver, static_cast<double>(showdown(player_ >> 1, dealer >> 1))};
  }

  int natural_;  ///< The code of a natural, or -1 if naturals do not end the hand.
  int player_ = 0;
  int dealer_ = 0;
  int shown_ = 0;
};

static_assert(ExplorableTask<HandTask>);

}  // namespace agon::blackjack
