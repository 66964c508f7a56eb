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
struct BlackjackHost {
  using Game = Table;
  using InProcess = BlackjackHost<Blackjack>;

  /// With `next`, it adds the hands that this ends. Without, it shows no hidden card.
  static std::string draw(const Game& game, blackjack::State state, const int* next, bool color) {
    if (game.done(state)) {
      return fmt::format("no hand is left of {}\n", game.options().hands);
    }
    std::string text = fmt::format("hand {} of {}\ndealer  {} [?]\nplayer  {}\n", state.hand + 1,
                                   game.options().hands, card_text(state.dealer, color),
                                   hand_text(state.player, color));
    if (next != nullptr) {
      game.apply(state, *next, [&](const blackjack::Finished& hand) {
        constexpr std::array kResults{" is lost: ", " is drawn: ", " is won: "};
        text += fmt::format("then hand {}{}{} against {}\n", hand.hand + 1,
                            kResults.at(hand.result + 1), hand_text(hand.player, color),
                            hand_text(hand.dealer, color));
      });
    }
    return text;
  }

  /// view/web/pages/games/blackjack.js describes it.
  static OrderedJson scene(const Game& game, blackjack::State state, const int* next) {
    OrderedJson scene{{"hand", state.hand}, {"score", json_number(state.score)}};
    if (!game.done(state)) {
      scene["dealer"] = state.dealer;
      scene["player"] = hand_json(state.player);
    }
    OrderedJson opening;
    if (state == game.start([&](const auto& hand) { opening.push_back(finished_json(hand)); }) &&
        !opening.empty()) {
      scene["opening"] = opening;
    }
    if (next != nullptr) {
      OrderedJson& finished = scene["finished"] = OrderedJson::array();
      game.apply(state, *next,
                 [&](const blackjack::Finished& hand) { finished.push_back(finished_json(hand)); });
    }
    return scene;
  }

  /// A natural may have ended the first hand at once, and a position does not inherit that.
  static void forget_start(Json& seen) { seen["hand"] = seen["score"] = 0; }

  static OrderedJson secrets(const Game& game, const blackjack::State& state) {
    return {{"hole", game.hole(state)}};
  }

  static std::string goal(const Game& /*game*/) {
    return "Get nearer to 21 than the dealer without going over: each hand won is +1, and each "
           "hand lost is -1.";
  }

  static std::string remaining(const Game& game, const blackjack::State& state, int /*seat*/) {
    return count_left(game.options().hands - state.hand, "hand");
  }

  static std::string describe(const Game& /*game*/, int action) {
    return action == blackjack::kHit ? "hit" : "stick";
  }
};

}  // namespace

GamePtr blackjack_game() { return std::make_shared<BuiltinGame<BlackjackHost<SecretBlackjack>>>(); }

}  // namespace agon::judge
