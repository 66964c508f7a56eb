// The turn driver, with fake agents and a fake clock.
#include "judge/game/driver.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

struct FakeMatch {
  /// Each script comes after a first step that says "ready". An empty one did not build.
  explicit FakeMatch(const std::vector<std::deque<Step>>& scripts) : heard(scripts.size()) {
    match.header = {.game = "auction", .limits = {.move_ms = 100, .bank_ms = 50}};
    for (std::deque<Step> script : scripts) {
      const int seat = match.seats();
      match.agents.push_back({.failure = script.empty() ? "no compiler" : ""});
      match.header.agents.push_back({.clocked = true});
      script.push_front({0, std::string(kReadyLine)});
      match.players.emplace_back(
          loop,
          script.size() == 1 ? nullptr : std::make_unique<FakeChannel>(loop, script, &heard[seat]),
          make_json_lines_codec(), Player::Options{seat});
    }
  }

  ResultRecord play() { return match.game->driver(match)->play(); }

  FakeLoop loop;
  LogWriter log;
  MatchHooks hooks;
  std::vector<std::string> heard;
  MatchContext match{
      .game = std::make_shared<AuctionType>(0), .log = log, .hooks = hooks, .loop = loop};
};

}  // namespace

TEST_CASE("the bank and the grace carry over from move to move") {
  FakeMatch fake({{{130, reply(0, 1)}, {130, reply(1, 1)}, {110, reply(2, 1)}}});
  const ResultRecord result = fake.play();
  CHECK(fake.heard[0].find(R"("turn":1,"time_ms":100,"bank_ms":20)") != std::string::npos);
  CHECK(fake.heard[0].find(R"("turn":2,"time_ms":90,"bank_ms":0)") != std::string::npos);
  CHECK(result.seats[0].verdict == Verdict::timeout);
  CHECK(result.seats[0].think_ms == 260);
}

TEST_CASE("seats that are asked together think at once, and one's fault stops no other") {
  FakeMatch fake({{{90, reply(0, 1)}, {90, reply(3, 1)}},
                  {{90, reply(1, "high")}},
                  {{.after_ms = 20, .exits = true}},
                  {}});
  const ResultRecord result = fake.play();
  // The forfeit at start-up takes the first of the three rounds.
  CHECK(ms_between({}, fake.loop.now()) == 180);
  CHECK(result.seats[0].score == 2);
  CHECK(result.seats[1].detail == "Played '\"high\"' on turn 1: a bid is a number.");
  CHECK(result.seats[2].detail == "Exited with status 1 on turn 2.");
  CHECK(result.seats[3].verdict == Verdict::build);
  // Only an agent that is still running hears the end.
  CHECK(fake.heard[1].find(R"("type":"end")") != std::string::npos);
  CHECK(fake.heard[2].find(R"("type":"end")") == std::string::npos);
}

TEST_CASE("the caller can end a match after any round") {
  FakeMatch fake({{{0, reply(0, 4)}, {0, reply(1, 4)}, {0, reply(2, 4)}}});
  fake.hooks.after_round = [](int /*turn*/, const std::vector<double>& scores) {
    return scores[0] < 8;
  };
  CHECK(fake.play().turns == 2);
}

}  // namespace agon::judge::test
