// The rules and the record reader, against the contest's engine.
#include "judge/game/builtin/tetris_record.hpp"
#include "tests/sdk/messages.hpp"
#include "tests/support/data.hpp"

#include <agon/games/tetris/env.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <nlohmann/json.hpp>

namespace agon::test {
namespace {

using namespace tetris;

Tetris::State final_state(const Record& record) {
  const Tetris game({}, 0);
  Tetris::State state = game.start();
  for (const Steps& steps : record.actions) {
    if (!state.over) {
      game.apply(state, steps);
    }
  }
  return state;
}

/// An upright I to play, beside `rows` rows that lack only their first cell.
TetrisEnv beside_a_well(int rows, int pieces) {
  std::vector<std::string> board(kHeight - rows, "..........");
  board.resize(kHeight, ".#########");
  Rng rng;
  return TetrisEnv(Tetris::restore({.pieces = pieces}, {.board = Board(board)}, rng, nullptr));
}

}  // namespace

TEST_CASE("every case ends as in the contest's engine") {
  for (const Json& expected : data_records("tetris/cases.jsonl")) {
    const std::string& text = string_field(expected, "record");
    CAPTURE(text);
    const Record record = parse_record(text);
    REQUIRE(record.fault.empty() == bool_field(expected, "valid"));
    if (record.fault.empty()) {
      const Tetris::State state = final_state(record);
      const std::string& end = string_field(expected, "end");
      CHECK(state.score == int_field(expected, "score"));
      CHECK(state.placed == int_field(expected, "pieces") - (end == "spawn_blocked" ? 1 : 0));
      CHECK(state.over == (end != "record_ended"));
      CHECK(state.board.rows() == strings_field(expected, "board"));
      CHECK(record_text(record.actions) == text);
    }
  }
}

TEST_CASE("the public records score as they did in the contest" * doctest::test_suite("reference") *
          doctest::skip(!has_reference_data())) {
  for (const int score : {1'395'326, 881'026}) {
    const std::string path = reference_path(cat("tetris/public-", score, ".txt"));
    const Record record = parse_record(read_text_file(path, 1U << 20U));
    CHECK(record.fault.empty());
    CHECK(final_state(record).score == score);
  }
}

TEST_CASE("the sequence is the contest's, or follows from the seed") {
  const auto letters = [](const TetrisEnv& env) {
    std::string text;
    for (const Shape shape : env.upcoming(12)) {
      text += letter(shape);
    }
    return text;
  };
  const Tetris::Options seeded{.sequence = Tetris::Sequence::seeded};
  CHECK(letters(TetrisEnv({}, 99)) == "ZIOSLZSIZJSS");
  CHECK(letters(TetrisEnv(seeded, 12358 + 32749)) == "ZIOSLZSIZJSS");
  CHECK(TetrisEnv(seeded, 1).observe().v == (27073 + 17713) % 32749);
}

TEST_CASE("rows score by the cells in the well, but not with the last piece") {
  for (const auto& [rows, factor] : {std::pair{1, 1}, {2, 3}, {3, 6}, {4, 10}}) {
    TetrisEnv env = beside_a_well(rows, 2);
    Tetris::State state = env.state();
    env.game().apply(state, "L4,D19", [&, rows = rows](const Piece& locked, Rows cleared) {
      CHECK(locked == Piece{Shape::I, 0, 0, 18});
      CHECK(cleared == (kAllRows & ~(kAllRows >> rows)));
    });
    CHECK(env.step("L4,D19").reward == factor * (9 * rows + 4));
    CHECK(env.board().count() == 4 - rows);
    CHECK(env.state() == state);
  }
  TetrisEnv last = beside_a_well(4, 1);
  CHECK(last.step("L4,D19").reward == 0);
  CHECK(last.done());
}

TEST_CASE("an action has 1 to 100 well-formed steps") {
  CHECK(Steps("C1,L02,D97").text() == "C1,L2,D97");
  for (const char* text : {"D", "D0", "D-1", "D+1", "d1", "D1,", ",D1", "D1 ", "N", "D1.5", "D101",
                           "D50,L51", "D99999999999"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(Steps{text}, InputError);
  }
  CHECK_THROWS_AS(TetrisEnv().step(""), std::invalid_argument);
  check_refused([] { TetrisEnv({.pieces = 0}); }, "pieces must be from 1 to 100000");
}

TEST_CASE("a record is read in the forms that people kept") {
  for (const char* text :
       {"N,C1,D18,N,D3", "n, c1, d18,\n\nn, d3,\n", "N,C1,D18\nN,D3", "'N,C1,D18,N,D3'",
        R"("N","C1","D18","N","D3")", "game.pause();game.playRecord('N,C1,D18,N,D3'.split(','));",
        "// it's mine\nplayRecord(\"N,C1,D18,N,D3\")\n", "N,C1,D18,N,D3\n881136\n"}) {
    CAPTURE(text);
    const Record record = parse_record(text);
    CHECK(record.fault.empty());
    CHECK(record_text(record.actions) == "N,C1,D18,N,D3");
  }
  CHECK(parse_record("playRecord('N,D1');\nScore: 1,234\n").stated_score == 1234);
  CHECK_FALSE(parse_record("N,D1\n").stated_score);
  CHECK(record_text(parse_record("N,D1,N").actions) == "N,D1,N");
}

TEST_CASE("a fault in a record names its line and piece, and keeps what came before") {
  const Record record = parse_record("\nN,D19\nN,D17\nN,L1,U1,N,D1");
  CHECK(record.fault.starts_with("line 4, piece 3: a step is L, R, D or C"));
  CHECK(record.actions.size() == 2);
  CHECK(parse_record("playRecord('N,D19").fault.find("two quotes") != std::string::npos);
  CHECK(parse_record(" \n").fault.starts_with("it holds no record"));
}

}  // namespace agon::test
