#include <agon/games/blackjack/rules.hpp>
#include <agon/protocol/errors.hpp>

#include <nlohmann/json.hpp>

namespace agon::blackjack {

namespace {

Setting shoe_option(std::string name, int usual, int most, std::string help) {
  Setting setting = Setting::integer(std::move(name), usual, 0, most, std::move(help));
  setting.is_left_out_by_default = true;
  return setting;
}

/// Whether the observation is possible: `shown` includes this hand's cards, the shoe held enough
/// for a whole hand before the deal, and a hole card is left.
bool fits_a_shoe(const Options& options, const Observation& seen, const CardCounts& shown) {
  const Shoe now{options.decks, shown};
  Shoe before = now;
  bool has_hole = false;
  for (int card = kAce; card <= kTen; ++card) {
    const auto in_hand = std::ranges::count(seen.player, card) + (card == seen.dealer ? 1 : 0);
    if (now.left(card) < 0 || shown[card] < in_hand) {
      return false;
    }
    before.gone[card] -= in_hand;
    has_hole |= now.left(card) > 0 && !(options.naturals && is_natural(seen.dealer, card));
  }
  return seen.hand == options.hands || (has_hole && before.lasts_a_hand());
}

}  // namespace

GameInfo Codec::info() {
  const Options usual;
  return {.name = "blackjack",
          .summary = "The textbook Blackjack: hit or stick, from an endless deck",
          .secret_seed = true,
          .move_ms = 100,
          .options = {Setting::integer("hands", usual.hands, 1, kMaxHands, "Hands a match"),
                      Setting::flag("naturals", usual.naturals,
                                    "A two-card 21 on either side ends the hand at once"),
                      shoe_option("decks", usual.decks, kMaxDecks,
                                  "Decks in the shoe; 0 is an endless deck"),
                      shoe_option("penetration", usual.penetration, 100,
                                  "The percent of a shoe that is dealt before it is shuffled")}};
}

Options Codec::read_options(const Json& json) {
  return {.hands = int_field(json, "hands"),
          .naturals = bool_field(json, "naturals"),
          .decks = field_or(json, "decks", int_field, Options().decks),
          .penetration = field_or(json, "penetration", int_field, Options().penetration)};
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
  if (json.contains("seen")) {
    const std::vector<int> counts = ints_field(json, "seen");
    require_range(R"(the length of "seen")", std::ssize(counts), kTen, kTen);
    CardCounts& shown = seen.seen.emplace();
    for (int card = kAce; const int count : counts) {
      require_range(R"(a count in "seen")", count, 0, std::int64_t{16} * kMaxDecks);
      shown[card++] = count;
    }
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
  if (seen.seen) {
    json["seen"] = seen.seen->counts;
  }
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
  if (seen.seen.has_value() != (options.decks > 0)) {
    throw InputError(R"(a position has "seen" if and only if the option decks is above 0)");
  }
  if (seen.seen && !fits_a_shoe(options, seen, *seen.seen)) {
    throw InputError(
        R"("seen" must count this hand's cards, and leave enough of the shoe to play on)");
  }
}

}  // namespace agon::blackjack
