#include "judge/game/builtin/adapter.hpp"
#include "judge/game/builtin/games.hpp"
#include "judge/game/builtin/secret_cards.hpp"
#include "judge/game/builtin/tiles.hpp"

#include <agon/games/blackjack/arrays.hpp>

namespace agon::judge {
namespace {

std::string card_text(int card, bool color) {
  constexpr int kWhite = 6;
  return tile(card == blackjack::kAce ? "[A]" : fmt::format("[{}]", card), kWhite, color);
}

std::string hand_text(const blackjack::Hand& hand, bool color) {
  std::string text;
  for (const int card : hand) {
    text += card_text(card, color) + ' ';
  }
  return fmt::format("{}{}{}{}", text, hand.count.soft() ? "soft " : "", hand.total(),
                     hand.total() > blackjack::kBest ? ", bust" : "");
}

OrderedJson hand_json(const blackjack::Hand& hand) {
  return {{"cards", json_list(hand, json_number)},
          {"total", hand.total()},
          {"soft", hand.count.soft()}};
}

OrderedJson finished_json(const blackjack::Finished& hand) {
  return {{"player", hand_json(hand.player)},
          {"dealer", hand_json(hand.dealer)},
          {"result", hand.result},
          {"hand", hand.hand}};
}

template <class Table>
class BlackjackPresenter final : public BuiltinPresenter<Table> {
  using BuiltinPresenter<Table>::game_, BuiltinPresenter<Table>::state_;

 public:
  using BuiltinPresenter<Table>::BuiltinPresenter;

  /// With `next`, it adds the hands that this ends. Without, it shows no hidden card.
  std::string draw(const Json* next, bool color) override {
    if (game_.done(state_)) {
      return fmt::format("no hand is left of {}\n", game_.options().hands);
    }
    std::string text = fmt::format("hand {} of {}\ndealer  {} [?]\nplayer  {}\n", state_.hand + 1,
                                   game_.options().hands, card_text(state_.dealer, color),
                                   hand_text(state_.player, color));
    if (blackjack::State after = state_; next != nullptr) {
      game_.apply(after, this->read(*next), [&](const blackjack::Finished& hand) {
        constexpr std::array kResults{" is lost: ", " is drawn: ", " is won: "};
        text += fmt::format("then hand {}{}{} against {}\n", hand.hand + 1,
                            kResults.at(hand.result + 1), hand_text(hand.player, color),
                            hand_text(hand.dealer, color));
      });
    }
    return text;
  }

  /// view/web/pages/games/blackjack.js describes it.
  OrderedJson scene(const Json* next, std::optional<int> viewer) override {
    OrderedJson scene{{"hand", state_.hand}, {"score", json_number(state_.score)}};
    if (!game_.done(state_)) {
      scene["dealer"] = state_.dealer;
      scene["player"] = hand_json(state_.player);
    }
    OrderedJson opening;
    if (state_ == game_.start([&](const auto& hand) { opening.push_back(finished_json(hand)); }) &&
        !opening.empty()) {
      scene["opening"] = opening;
    }
    if (blackjack::State after = state_; next != nullptr) {
      OrderedJson& finished = scene["finished"] = OrderedJson::array();
      game_.apply(after, this->read(*next), [&](const blackjack::Finished& hand) {
        finished.push_back(finished_json(hand));
      });
    }
    if (next != nullptr && !viewer) {
      scene["hole"] = game_.hole(state_);
    }
    return scene;
  }

  std::string goal() override {
    return "Get nearer to 21 than the dealer without going over: each hand won is +1, and each "
           "hand lost is -1.";
  }

  std::string remaining(int /*seat*/) override {
    return count_left(game_.options().hands - state_.hand, "hand");
  }

  std::string describe(int /*seat*/, const Json& action) override {
    return this->read(action) == blackjack::kHit ? "hit" : "stick";
  }
};

template <class Table>
class BlackjackGame : public BuiltinGame<BlackjackPresenter<Table>> {
 protected:
  /// A natural may have ended the first hand at once, and a position does not inherit that.
  void forget_start(Json& seen) const override { seen["hand"] = seen["score"] = 0; }
};

struct SecretBlackjackGame final : BlackjackGame<SecretBlackjack> {
  [[nodiscard]] RunningGame start(const GameSetup& setup) const override {
    return setup.in_process ? BlackjackGame<Blackjack>().start(setup) : BlackjackGame::start(setup);
  }
};

}  // namespace

GamePtr blackjack_game() { return std::make_shared<SecretBlackjackGame>(); }

}  // namespace agon::judge
