#include <agon/games/blackjack/rules.hpp>
#include <agon/protocol/errors.hpp>

#include <nlohmann/json.hpp>

namespace agon::blackjack {

GameInfo Codec::info() {
  const Options usual;
  return {.name = "blackjack",
          .summary = "The textbook Blackjack: hit or stick, from an endless deck",
          .secret_seed = true,
          .move_ms = 100,
          .options = {Setting::integer("hands", usual.hands, 1, kMaxHands, "Hands a match"),
                      Setting::flag("naturals", usual.naturals,
                                    "A two-card 21 on either side ends the hand at once")}};
}

Options Codec::read_options(const Json& json) {
  return {.hands = int_field(json, "hands"), .naturals = bool_field(json, "naturals")};
}

Observation Codec::read_observation(const Json& json) {
  Observation seen{.hand = int_field(json, "hand"),
                   .dealer = int_field(json, "dealer"),
                   .score = int_field(json, "score")};
  for (const int card : ints_field(json, "cards")) {
    require_range("a card", card, kAce, kTen);
    seen.player.add(card);
    require_range("the total", seen.player.total(), 0, kBest);
  }
  return seen;
}

void Codec::write_observation(Json& json, const Observation& seen) {
  json["hand"] = seen.hand;
  json["cards"] = std::vector<int>(seen.player.begin(), seen.player.end());
  json["total"] = seen.player.total();
  json["soft"] = seen.player.count.soft();
  json["dealer"] = seen.dealer;
  json["score"] = seen.score;
}

int Codec::read_action(const Json& json) {
  if (!json.is_number_integer() || (json != kHit && json != kStick)) {
    throw InputError("an action is 1 (hit) or 0 (stick)");
  }
  return json.get<int>();
}

void Codec::write_action(Json& json, int action) { json = action; }

void check_observation(const Options& options, const Observation& seen) {
  require_range("hand", seen.hand, 0, options.hands);
  if (seen.hand < options.hands) {
    require_range("the total", seen.player.total(), kFirstChoice, kBest);
    require_range("the dealer's card", seen.dealer, kAce, kTen);
  }
}

}  // namespace agon::blackjack
