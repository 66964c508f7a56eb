#include <agon/games/blackjack/exact.hpp>

#include <optional>

namespace agon::blackjack {
namespace {

constexpr Shoe kWholeDeck;

constexpr Count with(Count count, int card) {
  count.add(card);
  return count;
}

/// Computes the expected `value(card)` of the next card, assuming that each card's probability
/// never changes.
class Expectation {
 public:
  explicit Expectation(const Shoe& shoe) {
    for (int card = kAce; card <= kTen; ++card) {
      chances_[card] = static_cast<double>(shoe.left(card)) / shoe.size();
    }
  }

  template <class Value>
  double operator()(Value value) const {
    double sum = 0;
    for (int card = kAce; card <= kTen; ++card) {
      sum += chances_[card] * value(card);
    }
    return sum;
  }

 private:
  std::array<double, kTen + 1> chances_{};
};

/// The expected result of sticking on `total`, memoised by the dealer's count so far.
class Showdowns {
 public:
  Showdowns(int total, const Expectation& expected) : total_(total), expected_(expected) {}

  double from(const Count& dealer) {
    if (dealer.total() >= kDealerStands) {
      return showdown(total_, dealer.total());
    }
    std::optional<double>& known = known_[2 * dealer.low + std::min(dealer.aces, 1)];
    if (!known) {
      known = expected_([&](int card) { return from(with(dealer, card)); });
    }
    return *known;
  }

 private:
  int total_;
  Expectation expected_;
  std::array<std::optional<double>, std::size_t{2} * kDealerStands> known_;
};

class Solver {
 public:
  /// Evaluates `policy`, or finds the best policy if that is null.
  Solver(const Policy* policy, bool naturals, double discount, const Shoe& shoe = kWholeDeck)
      : naturals_(naturals), discount_(discount), expected_(shoe) {
    values_.policy = policy != nullptr ? *policy : Policy(kSituations);
    for (int total = kFirstChoice; total <= kBest; ++total) {
      fill_sticks(total);
    }
    // A hit raises the count with aces as 1, so each value needs only those before it.
    for (int low = kBest; low >= 2; --low) {
      const Count count{low, low < kFirstChoice ? 1 : 0};
      for (int dealer = kAce; dealer <= kTen; ++dealer) {
        fill_hit(count, dealer, policy == nullptr);
      }
    }
  }

  [[nodiscard]] const Policy& policy() const { return values_.policy; }

  [[nodiscard]] Values values() const {
    Values all = values_;
    all.per_hand = expected_([this](int dealer) { return dealt_against(dealer); });
    return all;
  }

 private:
  [[nodiscard]] bool ends_hand(int first, int second) const {
    return naturals_ && is_natural(first, second);
  }

  [[nodiscard]] double dealer_natural(int dealer) const {
    return expected_([&](int hole) { return ends_hand(dealer, hole) ? 1 : 0; });
  }

  void fill_sticks(int total) {
    Showdowns showdowns(total, expected_);
    for (int dealer = kAce; dealer <= kTen; ++dealer) {
      const double sum = expected_([&](int hole) {
        return ends_hand(dealer, hole) ? 0 : showdowns.from(count_of(dealer, hole));
      });
      for (const bool soft : {false, true}) {
        values_.actions[Situation{total, soft, dealer}.index()][kStick] =
            sum / (1 - dealer_natural(dealer));
      }
    }
  }

  void fill_hit(const Count& count, int dealer, bool choose) {
    const int index = Situation::of(count, dealer).index();
    auto& actions = values_.actions[index];
    actions[kHit] = expected_([&](int card) {
      return count.low + card > kBest ? -1 : discount_ * holding(with(count, card), dealer);
    });
    if (choose) {
      values_.policy[index] = actions[kHit] > actions[kStick] ? kHit : kStick;
    }
  }

  /// The value of a hand that has not passed 21.
  [[nodiscard]] double holding(const Count& count, int dealer) const {
    if (count.total() >= kFirstChoice) {
      return values_.state(Situation::of(count, dealer).index());
    }
    return expected_([&](int card) { return holding(with(count, card), dealer); });
  }

  [[nodiscard]] double dealt_against(int dealer) const {
    const double natural = dealer_natural(dealer);
    return expected_([&](int first) {
      return expected_([&](int second) {
        return ends_hand(first, second)
                   ? 1 - natural
                   : (1 - natural) * holding(count_of(first, second), dealer) - natural;
      });
    });
  }

  bool naturals_;
  double discount_;
  Expectation expected_;
  Values values_;
};

}  // namespace

Values evaluate(const Policy& policy, bool naturals, double discount) {
  return Solver(&policy, naturals, discount).values();
}

Values solve(bool naturals, double discount) {
  return Solver(nullptr, naturals, discount).values();
}

Policy best_policy(const Shoe& shoe, bool naturals) {
  return Solver(nullptr, naturals, 1, shoe).policy();
}

}  // namespace agon::blackjack
