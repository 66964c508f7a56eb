// Blackjack's secret cards: what they are, and that an agent learns nothing of them.
#include "judge/game/builtin/secret_cards.hpp"
#include "judge/game/catalog.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

namespace agon::judge::test {
namespace {

using blackjack::Side;

std::vector<int> stream(const std::string& seed, int hand, Side side, int first, int count) {
  std::vector<int> cards(count);
  for (int& card : cards) {
    card = SecretCards(seed).card(hand, side, first++);
  }
  return cards;
}

}  // namespace

TEST_CASE("the card streams are the documented ones") {
  // From Python's hashlib and OpenSSL's ChaCha20. The last crosses into a second block.
  CHECK(stream("1", 0, Side::player, 0, 8) == std::vector{10, 4, 9, 10, 3, 7, 7, 2});
  CHECK(stream("1", 0, Side::dealer, 0, 8) == std::vector{10, 5, 2, 4, 10, 2, 5, 3});
  CHECK(stream("any text: ü", 9'999'999, Side::dealer, 58, 8) ==
        std::vector{8, 10, 10, 8, 7, 10, 1, 9});
}

TEST_CASE("matches that differ only in secrets send the same bytes") {
  const GamePtr game = find_game("blackjack");
  const Json options = game->resolve_options({});
  std::map<std::vector<int>, std::string> sent_by_visible_cards;
  std::set<int> holes_behind_one_view;
  for (int number = 0; number < 3000; ++number) {
    const std::string seed = std::to_string(number);
    std::vector<int> visible = stream(seed, 0, Side::player, 0, 2);
    const std::vector<int> dealer = stream(seed, 0, Side::dealer, 0, 2);
    const auto [referee, presenter] = game->start({options, seed, 1});
    if (referee->observe(0)["hand"] != 0 || referee->observe(0)["cards"] != visible) {
      continue;
    }
    visible.push_back(dealer[0]);
    const std::string sent = dump(referee->observe(0)) + presenter->draw(nullptr, false);
    REQUIRE(sent_by_visible_cards.emplace(visible, sent).first->second == sent);
    if (visible == std::vector{10, 10, 10}) {
      holes_behind_one_view.insert(dealer[1]);
    }
  }
  CHECK(holes_behind_one_view.size() == 9);  // All but the ace, which ends the hand.
}

TEST_CASE("agents on one seed meet the same cards, whatever they chose before") {
  const SecretBlackjack game({.hands = 300}, "seed");
  const auto first_cards = [&](int action) {
    std::vector<int> cards;
    const auto sink = [&](const blackjack::Finished& hand) {
      cards.insert(cards.end(), {hand.player.cards[0], hand.player.cards[1], hand.dealer.cards[0],
                                 hand.dealer.cards[1]});
    };
    for (blackjack::State state = game.start(sink); !game.done(state);) {
      game.apply(state, action, sink);
    }
    return cards;
  };
  CHECK(first_cards(blackjack::kHit).size() == 1200);
  CHECK(first_cards(blackjack::kHit) == first_cards(blackjack::kStick));
}

}  // namespace agon::judge::test
