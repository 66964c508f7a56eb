#include <agon/games/tetris/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

namespace agon {

GameInfo Tetris::Codec::info() {
  return {.name = "tetris",
          .summary = "Tetris with a known sequence: rows score more the fuller the well is",
          .move_ms = 50,
          .bank_ms = 600'000,
          .options = {Setting::integer("pieces", Options().pieces, 1, kMaxPieces, "Pieces a game"),
                      Setting::choice("sequence", {"contest", "seeded"},
                                      "The contest's own pieces, or pieces from the seed")},
          .series_options = {{"sequence", "seeded"}}};
}

Tetris::Options Tetris::Codec::read_options(const Json& json) {
  const bool seeded = string_field(json, "sequence") == "seeded";
  return {int_field(json, "pieces"), seeded ? Sequence::seeded : Sequence::contest};
}

Tetris::Observation Tetris::Codec::read_observation(const Json& json) {
  const std::string& piece = string_field(json, "piece");
  const std::size_t shape = tetris::kShapeLetters.find(piece);
  if (piece.size() != 1 || shape == std::string_view::npos) {
    throw InputError(cat("a piece is one of ", tetris::kShapeLetters, ", not ", excerpt(piece)));
  }
  return {.board = Board(strings_field(json, "board")),
          .piece = static_cast<tetris::Shape>(shape),
          .rotation = int_field(json, "rotation"),
          .placed = int_field(json, "placed"),
          .v = int_field(json, "v"),
          .score = int_field(json, "score")};
}

void Tetris::Codec::write_observation(Json& json, const Observation& seen) {
  json["board"] = seen.board.rows();
  json["piece"] = std::string(1, letter(seen.piece));
  json["rotation"] = seen.rotation;
  json["placed"] = seen.placed;
  json["v"] = seen.v;
  json["score"] = seen.score;
}

Tetris::Action Tetris::Codec::read_action(const Tetris& /*game*/, const Json& json) {
  if (!json.is_string()) {
    throw InputError("an action is a string of steps, such as \"C1,L1,D18\"");
  }
  return json.get_ref<const std::string&>();
}

void Tetris::Codec::write_action(Json& json, const Action& action) { json = action.text(); }

}  // namespace agon
