// The textbook Blackjack: hit or stick, from an endless deck or a shoe. docs/games/blackjack.md has
// the rules.
//
// The rules are a template over the source of cards. `Blackjack` uses the fast generator, and the
// judge uses a secret source of its own. A state holds no hidden card.
#pragma once

#include <agon/game.hpp>
#include <agon/games/blackjack/hand.hpp>
#include <agon/games/blackjack/shoe.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace agon {
namespace blackjack {

inline constexpr int kMaxHands = 10'000'000;

struct Options {
  int hands = 1000;
  bool naturals = true;  ///< A two-card 21 on either side ends the hand at once.
  int decks = 0;         ///< 0 is an endless deck.
  int penetration = 75;  ///< The percent of a shoe that is dealt before it is shuffled.

  bool operator==(const Options&) const = default;
};

/// After the last hand, the player has no cards and `dealer` is 0.
struct Observation {
  int hand = 0;  ///< The number of finished hands.
  Hand player;
  int dealer = 0;  ///< The card shown.
  int score = 0;
  /// With a shoe: the cards shown since it was shuffled, those of this hand included.
  std::optional<CardCounts> seen;

  bool operator==(const Observation&) const = default;
};

struct State {
  int hand = 0;
  Hand player;
  int dealer = 0;
  int score = 0;
  int rewarded = 0;  ///< The part of `score` that apply() has already returned as rewards.
  CardCounts seen;   ///< As in Observation.

  bool operator==(const State&) const = default;
};

/// A hand that is over, with the dealer's cards face up.
struct Finished {
  int hand = 0;
  Hand player;
  Hand dealer;
  int result = 0;
};

struct Codec {
  static GameInfo info();
  static Options read_options(const Json& json);
  static Observation read_observation(const Json& json);
  static void write_observation(Json& json, const Observation& seen);
  static int read_action(const Json& json);
  template <class G>
  static int read_action(const G& /*game*/, const Json& json) {
    return read_action(json);
  }
  static void write_action(Json& json, int action);
};

/// Throws InputError unless `seen` is a possible observation of a game with these options.
void check_observation(const Options& options, const Observation& seen);

enum class Side : std::uint8_t { player, dealer };

/// A source of cards. In each hand, each side has its own stream of cards, and card() returns
/// number `index` of it. The dealer shows card 0. With a shoe, below() is used instead: it returns
/// the card's position among those that are left.
class FastCards {
 public:
  using Seed = std::uint64_t;

  explicit FastCards(Seed seed) : seed_(seed), key_(Rng(seed)()) {}

  [[nodiscard]] Seed seed() const { return seed_; }

  static Seed random_seed(Rng& rng) { return rng(); }

  [[nodiscard]] int card(int hand, Side side, int index) const {
    return card_of_rank(below(hand, side, index, kRanks));
  }

  [[nodiscard]] int below(int hand, Side side, int index, int bound) const {
    Rng rng(key_,
            (2 * static_cast<std::uint64_t>(hand) + static_cast<unsigned>(side)) * 32 + index);
    return rng.below(bound);
  }

 private:
  Seed seed_;
  std::uint64_t key_;
};

template <class Cards>
class Table {
 public:
  using Options = blackjack::Options;
  using State = blackjack::State;
  using Observation = blackjack::Observation;
  using Codec = blackjack::Codec;
  using Action = int;  ///< kHit or kStick.
  using Seed = Cards::Seed;

  /// Throws InputError if an option is out of range.
  Table(const Options& options, const Seed& seed) : options_(options), cards_(seed) {
    require_range("hands", options.hands, 1, kMaxHands);
    require_range("decks", options.decks, 0, kDealsShoes ? kMaxDecks : 0);
    require_range("penetration", options.penetration, 0, 100);
  }

  /// Draws a new hole card and new later cards. With naturals, the hole card never gives the dealer
  /// one, because the hand would have ended already.
  static Position<Table> restore(const Options& options, const Observation& seen, Rng& rng,
                                 const std::shared_ptr<const Table>& /*previous*/) {
    check_observation(options, seen);
    const State state = state_of(seen);
    while (true) {
      const Table table(options, Cards::random_seed(rng));
      if (table.done(state) || table.accepts_hole(state, rng)) {
        return {std::make_shared<const Table>(table), state};
      }
    }
  }

  static State state_of(const Observation& seen) {
    return {seen.hand,  seen.player, seen.dealer,
            seen.score, seen.score,  seen.seen.value_or(CardCounts())};
  }

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Cards& cards() const { return cards_; }
  [[nodiscard]] State start() const { return start(Ignore()); }

  /// Like start(), and calls `sink(finished)` for each hand that ends before the first decision.
  template <class Sink>
  [[nodiscard]] State start(Sink sink) const {
    State state;
    options_.decks > 0 ? deal<true>(state, sink) : deal<false>(state, sink);
    return state;
  }

  [[nodiscard]] bool done(const State& state) const { return state.hand >= options_.hands; }
  [[nodiscard]] static int to_move(const State& /*state*/) { return 0; }
  [[nodiscard]] static int score(const State& state, int /*seat*/) { return state.score; }
  [[nodiscard]] static Situation board(const State& state) {
    return Situation::of(state.player.count, state.dealer);
  }
  [[nodiscard]] static Observation observe(const State& state, int /*seat*/) {
    return {state.hand, state.player, state.dealer, state.score,
            state.seen == CardCounts() ? std::nullopt : std::optional(state.seen)};
  }

  /// The dealer's hidden card. From a shoe, it is dealt after the player's first two.
  [[nodiscard]] int hole(const State& state) const {
    return options_.decks > 0 ? hole_card<true>(state) : hole_card<false>(state);
  }

  [[nodiscard]] static bool legal(const State& /*state*/, Action action) {
    return action == kStick || action == kHit;
  }
  static void moves(const State& /*state*/, std::vector<Action>& actions) {
    actions = {kStick, kHit};
  }

  int apply(State& state, Action action) const { return apply(state, action, Ignore()); }

  /// Like apply(), and calls `sink(finished)` for each hand that ends before the next decision.
  template <class Sink>
  int apply(State& state, Action action, Sink sink) const {
    return options_.decks > 0 ? play<true>(state, action, sink) : play<false>(state, action, sink);
  }

  void forfeit(State& state, int /*seat*/) const {
    state = {.hand = options_.hands,
             .score = state.score - (options_.hands - state.hand),
             .seen = state.seen};
  }

 private:
  struct Ignore {
    void operator()(const Finished& /*finished*/) const {}
  };

  static constexpr bool kDealsShoes = requires { &Cards::below; };

  // These are compiled with and without a shoe, which would make an endless deck half as quick.

  template <bool kShoe, class Sink>
  int play(State& state, Action action, Sink& sink) const {
    if (action == kHit) {
      draw<kShoe>(state, Side::player, state.player);
    }
    const int total = state.player.total();
    if (action == kStick || total > kBest) {
      Hand dealer = dealer_hand<kShoe>(state);
      show<kShoe>(state, dealer.cards[1]);
      const auto next = [&] { return draw<kShoe>(state, Side::dealer, dealer); };
      const int result = total > kBest ? -1 : showdown(total, dealer_total(dealer.count, next));
      finish(state, dealer, result, sink);
      deal<kShoe>(state, sink);
    }
    const int reward = state.score - state.rewarded;
    state.rewarded = state.score;
    return reward;
  }

  template <bool kShoe>
  [[nodiscard]] int hole_card(const State& state) const {
    return card_from<kShoe>(kShoe ? seen_at_deal(state) : state.seen, state, Side::dealer, 1);
  }

  template <bool kShoe>
  [[nodiscard]] int card_from(const CardCounts& gone, const State& state, Side side,
                              int index) const {
    if constexpr (kShoe && kDealsShoes) {
      const Shoe shoe{options_.decks, gone};
      return shoe.card_at(cards_.below(state.hand, side, index, shoe.size()));
    }
    return cards_.card(state.hand, side, index);
  }

  static CardCounts seen_at_deal(const State& state) {
    CardCounts seen = state.seen;
    for (int index = 2; index < state.player.size; ++index) {
      --seen[state.player.cards[index]];
    }
    return seen;
  }

  /// Rejection sampling: each card that the player drew after the deal makes a hole card of the
  /// same value less likely.
  bool accepts_hole(const State& state, Rng& rng) const {
    const int card = hole(state);
    return !(options_.naturals && is_natural(state.dealer, card)) &&
           (options_.decks == 0 || rng.below(Shoe{options_.decks, seen_at_deal(state)}.left(card)) <
                                       Shoe{options_.decks, state.seen}.left(card));
  }

  template <bool kShoe>
  static void show(State& state, int card) {
    if constexpr (kShoe) {
      ++state.seen[card];
    }
  }

  template <bool kShoe>
  int draw(State& state, Side side, Hand& hand) const {
    CardCounts gone = state.seen;
    if (kShoe && side == Side::player && hand.size >= 2) {
      ++gone[hole_card<kShoe>(state)];
    }
    const int card = card_from<kShoe>(gone, state, side, hand.size);
    show<kShoe>(state, card);
    hand.add(card);
    return card;
  }

  template <bool kShoe>
  [[nodiscard]] Hand dealer_hand(const State& state) const {
    Hand dealer;
    dealer.add(state.dealer);
    dealer.add(hole_card<kShoe>(state));
    return dealer;
  }

  template <class Sink>
  static void finish(State& state, const Hand& dealer, int result, Sink& sink) {
    sink(Finished{state.hand, state.player, dealer, result});
    state = {.hand = state.hand + 1,
             .score = state.score + result,
             .rewarded = state.rewarded,
             .seen = state.seen};
  }

  /// Plays on to the next decision, or the end.
  template <bool kShoe, class Sink>
  void deal(State& state, Sink& sink) const {
    while (!done(state)) {
      if (kShoe && Shoe{options_.decks, state.seen}.is_spent(options_.penetration)) {
        state.seen = {};
      }
      state.dealer = card_from<kShoe>(state.seen, state, Side::dealer, 0);
      show<kShoe>(state, state.dealer);
      draw<kShoe>(state, Side::player, state.player);
      draw<kShoe>(state, Side::player, state.player);
      const Hand dealer = dealer_hand<kShoe>(state);
      if (options_.naturals && std::max(state.player.total(), dealer.total()) == kBest) {
        show<kShoe>(state, dealer.cards[1]);
        finish(state, dealer, showdown(state.player.total(), dealer.total()), sink);
        continue;
      }
      while (state.player.total() < kFirstChoice) {
        draw<kShoe>(state, Side::player, state.player);
      }
      return;
    }
  }

  Options options_;
  Cards cards_;
};

}  // namespace blackjack

using Blackjack = blackjack::Table<blackjack::FastCards>;

static_assert(Game<Blackjack>);

}  // namespace agon
