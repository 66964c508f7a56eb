#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace agon {

GameInfo Elimination::Codec::info() {
  using namespace elimination;
  const Options usual;
  return {.name = "elimination",
          .summary = "Match-3 on one shared board: swap any two cells, score what the waves remove",
          .min_seats = 2,
          .max_seats = 2,
          .move_ms = 1000,
          .options = {
              Setting::integer("size", usual.size, kMinSize, kMaxSize, "Rows and columns"),
              Setting::integer("colors", usual.colors, kMinColors, kMaxColors, "Colours"),
              Setting::integer("rounds", usual.rounds, 1, kMaxRounds, "Moves a seat"),
              Setting::choice("ending", {"even", "saiblo"},
                              "saiblo gives seat 0 one more move and seat 1 the ties"),
          }};
}

Elimination::Options Elimination::Codec::read_options(const Json& json) {
  return {.size = int_field(json, "size"),
          .colors = int_field(json, "colors"),
          .rounds = int_field(json, "rounds"),
          .ending = string_field(json, "ending") == "saiblo" ? Ending::saiblo : Ending::even};
}

Elimination::Observation Elimination::Codec::read_observation(const Json& json) {
  const std::vector<int> scores = ints_field(json, "scores");
  require_range("the number of scores", std::ssize(scores), 2, 2);
  return {.board = Board(strings_field(json, "board")),
          .scores = {scores[0], scores[1]},
          .moves_left = int_field(json, "moves_left"),
          .seed = seed_field(json, "seed"),
          .sheets = int_field(json, "sheets")};
}

void Elimination::Codec::write_observation(Json& json, const Observation& seen) {
  json["board"] = seen.board.rows();
  json["scores"] = seen.scores;
  json["moves_left"] = seen.moves_left;
  json["seed"] = std::to_string(seen.seed);
  json["sheets"] = seen.sheets;
}

Elimination::Action Elimination::Codec::read_action(const Elimination& game, const Json& json) {
  const auto below = [](int bound) {
    return [bound](const Json& value) {
      return value.is_number_integer() && value >= 0 && value < bound;
    };
  };
  if (below(game.action_count())(json)) {
    return json.get<Action>();
  }
  if (json.is_array() && json.size() == 4 &&
      std::ranges::all_of(json, below(game.options().size))) {
    return game.coord_to_num(json.get<Coords>());
  }
  throw InputError(cat("an action is a whole number from 0 to ", game.action_count() - 1,
                       ", or [r1, c1, r2, c2] with each from 0 to ", game.options().size - 1));
}

void Elimination::Codec::write_action(Json& json, Action action) { json = action; }

}  // namespace agon
