#include <agon/games/floodit/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

namespace agon {

GameInfo FloodIt::Codec::info() {
  using namespace floodit;
  const Options usual;
  return {.name = "floodit",
          .summary = "Flood the board from its top left corner, in as few moves as you can",
          .higher_is_better = false,
          .move_ms = 1000,
          .bank_ms = 60'000,
          .options = {Setting::integer("size", usual.size, kMinSize, kMaxSize, "Rows and columns"),
                      Setting::integer("colors", usual.colors, kMinColors, kMaxColors, "Colours"),
                      {"board", Setting::Kind::text, "",
                       "The cells in one string, counted from 0, instead of a drawn board"}},
          .hidden_options = {"board"}};
}

FloodIt::Options FloodIt::Codec::read_options(const Json& json) {
  return {.size = int_field(json, "size"),
          .colors = int_field(json, "colors"),
          .board = json.contains("board") ? string_field(json, "board") : ""};
}

FloodIt::Observation FloodIt::Codec::read_observation(const Json& json) {
  return {.board = Board::from_rows(strings_field(json, "board")),
          .moves = int_field(json, "moves"),
          .region = int_field(json, "region")};
}

void FloodIt::Codec::write_observation(Json& json, const Observation& seen) {
  json["board"] = seen.board.rows();
  json["moves"] = seen.moves;
  json["region"] = seen.region;
}

FloodIt::Action FloodIt::Codec::read_action(const FloodIt& game, const Json& json) {
  if (!json.is_number_integer() || json < 0 || json >= game.options().colors) {
    throw InputError(
        cat("an action is a colour: a whole number from 0 to ", game.options().colors - 1));
  }
  return json.get<Action>();
}

void FloodIt::Codec::write_action(Json& json, Action action) { json = action; }

}  // namespace agon
