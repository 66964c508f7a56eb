// What every built-in game must do. A new game needs a short log in tests/data/golden/;
// the README there has the command.
#include "judge/game/catalog.hpp"
#include "tests/support/data.hpp"

#include <agon/env.hpp>
#include <agon/games/list.hpp>
#include <agon/protocol/log_records.hpp>

#include <doctest/doctest.h>

#include <algorithm>

namespace agon::judge::test {
namespace {

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type
#define AGON_TUPLE(name, Rules) std::declval<std::tuple<Rules>>(),
using EveryGame = decltype(std::tuple_cat(AGON_FOR_EACH_GAME(AGON_TUPLE) std::tuple()));
#undef AGON_TUPLE

using namespace agon::test;

constexpr int kSeeds = 5;

HeaderRecord golden_header(const std::string& game) {
  return read_header(data_records("golden/" + game + ".jsonl").front());
}

/// The options of the golden log, which keep a game short.
template <class G>
Json short_options() {
  return golden_header(G::Codec::info().name).options;
}

template <class G>
Json observation_json(const typename G::Observation& seen) {
  Json json;
  G::Codec::write_observation(json, seen);
  return parse_json(dump(json));
}

template <class G>
Json action_json(const typename G::Action& action) {
  Json json;
  G::Codec::write_action(json, action);
  return parse_json(dump(json));
}

/// What an agent makes of the judge's messages.
template <class G>
Env<G> as_agent(Json options, const Json& observation, Rng& rng) {
  for (const std::string& name : G::Codec::info().hidden_options) {
    options.erase(name);
  }
  return Env<G>(G::restore(G::Codec::read_options(options), G::Codec::read_observation(observation),
                           rng, nullptr));
}

/// Calls `visit(env, action)` before each move of some random games.
template <class G, class Visit>
void random_games(Visit visit) {
  Rng rng(1);
  for (int seed = 0; seed < kSeeds; ++seed) {
    for (Env<G> env(G::Codec::read_options(short_options<G>()), seed); !env.done();) {
      const auto action = rng.pick(env.moves());
      visit(env, action);
      env.step(action);
    }
  }
}

double play(Referee& referee, int seat, const Json& action) {
  return referee.advance(std::vector{Answer{seat, referee.check(seat, action)}}).at(0).reward;
}

}  // namespace

TEST_CASE_TEMPLATE_DEFINE("a copy plays the same, and leaves its original alone", G, copies) {
  random_games<G>([](const Env<G>& env, const auto& action) {
    const auto before = env.observe();
    Env<G> copy = env;
    const auto step = copy.step(action);
    REQUIRE(env.observe() == before);

    auto state = env.state();
    REQUIRE(env.game().apply(state, action) == step.reward);
    REQUIRE(state == copy.state());
    REQUIRE(step.done == copy.done());

    state = env.state();
    REQUIRE(env.game().apply(state, action, [](const auto&... /*event*/) {}) == step.reward);
    REQUIRE(state == copy.state());
  });
}
TEST_CASE_TEMPLATE_APPLY(copies, EveryGame);

TEST_CASE_TEMPLATE_DEFINE("observations and actions survive their JSON", G, json) {
  random_games<G>([](const Env<G>& env, const auto& action) {
    REQUIRE(G::Codec::read_observation(observation_json<G>(env.observe())) == env.observe());
    REQUIRE(G::Codec::read_action(env.game(), action_json<G>(action)) == action);
    const auto legal = [&](const auto& move) { return env.game().legal(env.state(), move); };
    REQUIRE(std::ranges::all_of(env.moves(), legal));
  });
}
TEST_CASE_TEMPLATE_APPLY(json, EveryGame);

TEST_CASE_TEMPLATE_DEFINE("an agent rebuilds the referee's position from one message", G,
                          rebuilds) {
  const GamePtr type = find_game(G::Codec::info().name);
  const Json options = short_options<G>();
  Rng rng(1);
  for (int seed = 0; seed < kSeeds; ++seed) {
    const auto [referee, presenter] =
        type->start({options, std::to_string(seed), type->info().min_seats});
    std::vector<double> rewards(type->info().min_seats);
    for (auto seats = referee->to_move(); !seats.empty(); seats = referee->to_move()) {
      Env<G> env = as_agent<G>(options, referee->observe(seats[0]), rng);
      REQUIRE(observation_json<G>(env.observe()) == referee->observe(seats[0]));
      REQUIRE(env.to_move() == seats[0]);
      const auto action = rng.pick(env.moves());
      const Json json = action_json<G>(action);
      REQUIRE(presenter->draw(&json, false).ends_with('\n'));
      REQUIRE(presenter->draw(&json, false).find('\x1b') == std::string::npos);
      REQUIRE_FALSE(presenter->describe(seats[0], json).empty());

      const double reward = play(*referee, seats[0], json);
      rewards[seats[0]] += reward;
      if (!type->info().secret_seed) {
        REQUIRE(env.step(action).reward == reward);
        REQUIRE(observation_json<G>(env.observe()) == referee->observe(env.to_move()));
      }
    }
    CHECK(referee->outcome().scores == rewards);
    CHECK(as_agent<G>(options, referee->observe(0), rng).done());
    CHECK(presenter->draw(nullptr, true).ends_with('\n'));
  }
}
TEST_CASE_TEMPLATE_APPLY(rebuilds, EveryGame);

TEST_CASE("a wrong action is refused and changes nothing, and a forfeit ends the match") {
  for (const GamePtr& game : builtin_games()) {
    CAPTURE(game->info().name);
    const auto [referee, presenter] =
        game->start({game->resolve_options({}), "1", game->info().min_seats});
    const Json before = referee->observe(0);
    for (const char* text : {"null", "true", "-1", "0.5", "1e99", "4294967296",
                             "18446744073709551615", "\"\"", "\"1\"", "[]", "[0]", "{}"}) {
      CAPTURE(text);
      CHECK_THROWS_AS(referee->check(0, parse_json(text)), InputError);
    }
    CHECK(referee->observe(0) == before);
    referee->advance(std::vector{Answer{0}});
    CHECK(referee->to_move().empty());
  }
}

TEST_CASE("resolved options resolve to themselves") {
  for (const GamePtr& game : builtin_games()) {
    const Json options = game->resolve_options(game->info().series_options);
    CHECK(game->resolve_options(to_assignments(options)) == options);
    for (const std::string& name : game->info().hidden_options) {
      CHECK(options.contains(name));
    }
  }
}

TEST_CASE("each game's golden log plays as it was written") {
  for (const GamePtr& game : builtin_games()) {
    CAPTURE(game->info().name);
    const std::vector<Json> log = data_records("golden/" + game->info().name + ".jsonl");
    const HeaderRecord header = read_header(log.front());
    const auto [referee, presenter] =
        game->start({header.options, header.seed, game->info().min_seats});
    for (std::size_t line = 1; line + 1 < log.size(); ++line) {
      const MoveRecord move = read_move(log[line]);
      REQUIRE(referee->to_move() == std::vector{move.seat});
      REQUIRE(play(*referee, move.seat, move.action) == move.reward);
    }
    CHECK(referee->to_move().empty());
    for (int seat = 0; const SeatResult& result : read_result(log.back()).seats) {
      CHECK(referee->outcome().scores.at(seat++) == result.score);
    }
  }
}

TEST_CASE("only Flood-It reads a boards file, and its board settles the other options") {
  const std::string path = data_path("floodit/with-header.txt");
  const GamePtr game = find_game("floodit");
  Assignments given = game->read_boards(path).at(0);
  given.emplace("colors", "2");
  CHECK(game->resolve_options(given) == Json{{"size", 3}, {"colors", 4}, {"board", "012123230"}});
  CHECK_THROWS_AS((void)find_game("tetris")->read_boards(path), InputError);
}

}  // namespace agon::judge::test
