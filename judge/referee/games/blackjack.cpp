#include "judge/referee/builtin.hpp"
#include "judge/referee/catalog.hpp"
#include "judge/referee/secret_cards.hpp"
#include "judge/referee/tiles.hpp"

namespace agon {
namespace {

std::string card_text(int card, bool color) {
  constexpr int kWhite = 6;
  return tile(card == blackjack::kAce ? "[A]" : cat('[', card, ']'), kWhite, color);
}

std::string hand_text(const blackjack::Hand& hand, bool color) {
  std::string text;
  for (const int card : hand) {
    text += card_text(card, color) + ' ';
  }
  return cat(text, hand.count.soft() ? "soft " : "", hand.total(),
             hand.total() > blackjack::kBest ? ", bust" : "");
}

std::string hand_json(const blackjack::Hand& hand) {
  return JsonWriter()
      .raw("cards", json_array(hand, number_text))
      .number("total", hand.total())
      .flag("soft", hand.count.soft())
      .object();
}

struct BlackjackHost {
  using Game = SecretBlackjack;

  /// With `next`, it adds the hands that this ends. Without, it shows no hidden card.
  static std::string draw(const Game& game, Game::State state, const Game::Action* next,
                          bool color) {
    if (game.done(state)) {
      return cat("no hand is left of ", game.options().hands, '\n');
    }
    std::string text =
        cat("hand ", state.hand + 1, " of ", game.options().hands, "\ndealer  ",
            card_text(state.dealer, color), " [?]\nplayer  ", hand_text(state.player, color), '\n');
    if (next != nullptr) {
      game.apply(state, *next, [&](const blackjack::Finished& hand) {
        constexpr std::array kResults{" is lost: ", " is drawn: ", " is won: "};
        text +=
            cat("then hand ", hand.hand + 1, kResults.at(hand.result + 1),
                hand_text(hand.player, color), " against ", hand_text(hand.dealer, color), '\n');
      });
    }
    return text;
  }

  /// web/pages/games/blackjack.js describes it.
  static std::string scene(const Game& game, Game::State state, const Game::Action* next) {
    JsonWriter out;
    out.number("hand", state.hand).number("score", state.score);
    if (!game.done(state)) {
      out.number("dealer", state.dealer).raw("player", hand_json(state.player));
    }
    if (next != nullptr) {
      std::vector<std::string> finished;
      game.apply(state, *next, [&](const blackjack::Finished& hand) {
        finished.push_back(JsonWriter()
                               .raw("player", hand_json(hand.player))
                               .raw("dealer", hand_json(hand.dealer))
                               .number("result", hand.result)
                               .object());
      });
      out.raw("finished", json_array(finished, std::identity()));
    }
    return out.object();
  }

  static std::string describe(const Game& /*game*/, Game::Action action) {
    return action == blackjack::kHit ? "hit" : "stick";
  }
};

}  // namespace

GamePtr blackjack_game() { return std::make_shared<BuiltinGame<BlackjackHost>>(); }

}  // namespace agon
