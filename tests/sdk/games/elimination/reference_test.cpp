// The generator against NumPy, and the game against the contest's engine.
#include "tests/sdk/games/elimination/all_engines.hpp"
#include "tests/sdk/games/elimination/plain.hpp"
#include "tests/support/data.hpp"

#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/text.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace agon::test {
namespace {

std::uint64_t from_hex(const std::string& text) { return std::stoull(text, nullptr, 16); }

std::uint32_t crc32(const std::vector<std::string>& rows) {
  std::uint32_t crc = ~0U;
  for (const char digit : join(rows, "")) {
    crc ^= static_cast<unsigned char>(digit);
    for (int bit = 0; bit < 8; ++bit) {
      crc = crc >> 1U ^ (0xEDB88320U & -(crc & 1U));
    }
  }
  return ~crc;
}

void check_game(const Json& record, const elimination::Engine& engine) {
  const std::vector<int> actions = ints_field(record, "actions");
  const std::vector<int> rewards = ints_field(record, "rewards");
  const std::vector<int> waves = ints_field(record, "waves");
  const std::vector<std::string> sums = strings_field(record, "crc32");
  const Elimination game(
      {.colors = int_field(record, "colors"), .rounds = static_cast<int>(actions.size() / 2)},
      seed_field(record, "seed"), engine);
  Elimination::State state = game.start();
  REQUIRE(state.board.rows() == strings_field(record, "start"));
  for (std::size_t turn = 0; turn < actions.size(); ++turn) {
    CAPTURE(turn);
    REQUIRE_FALSE(game.done(state));
    if (string_field(record, "play") == "greedy") {
      REQUIRE(game.best_swap(state) == Elimination::ScoredSwap{actions[turn], rewards[turn]});
    }
    const int sheets = state.sheets;
    REQUIRE(game.apply(state, actions[turn]) == rewards[turn]);
    REQUIRE(state.sheets - sheets == waves[turn]);
    REQUIRE(crc32(state.board.rows()) == from_hex(sums[turn]));
  }
  CHECK(game.done(state));
  CHECK(state.board.rows() == strings_field(record, "end"));
  CHECK(std::vector(state.scores.begin(), state.scores.end()) == ints_field(record, "scores"));
}

}  // namespace

TEST_CASE("the public generator draws as NumPy does") {
  for (const Json& record : data_records("elimination/generator.jsonl")) {
    const std::uint64_t seed = seed_field(record, "seed");
    CAPTURE(seed);
    for (std::size_t i = 0; i < 4; ++i) {
      CHECK(NumpyRng::seed_words(seed)[i] == from_hex(strings_field(record, "words")[i]));
    }
    NumpyRng raw(seed);
    for (const std::string& word : strings_field(record, "raw64")) {
      CHECK(raw.next64() == from_hex(word));
    }
    for (const int bound : {5, 6}) {
      NumpyRng rng(seed);
      for (const int draw : ints_field(record, cat("below", bound))) {
        CHECK(rng.below(bound) == draw);
      }
    }
  }
}

TEST_CASE("every engine equals the contest's, move for move") {
  const std::vector<Json> records = data_records("elimination/games.jsonl");
  REQUIRE(records.size() == 12);
  for (const elimination::Engine* engine : all_engines()) {
    for (const Json& record : records) {
      INFO(engine->name, ", seed ", string_field(record, "seed"));
      check_game(record, *engine);
    }
  }
}

TEST_CASE("the plain version equals the contest's too") {
  for (const Json& record : data_records("elimination/games.jsonl")) {
    PlainElimination plain(20, int_field(record, "colors"), seed_field(record, "seed"));
    std::vector<int> rewards;
    for (const int action : ints_field(record, "actions")) {
      rewards.push_back(plain.step(action));
    }
    CHECK(rewards == ints_field(record, "rewards"));
    CHECK(plain.rows() == strings_field(record, "end"));
  }
}

}  // namespace agon::test
