// The one Player, with a fake agent and a fake clock.
#include "judge/player/codecs/saiblo_frames.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

struct OneAgent {
  explicit OneAgent(std::deque<Step> script, std::unique_ptr<Codec> codec = make_json_lines_codec(),
                    bool clocked = true)
      : player(loop, std::make_unique<FakeChannel>(loop, std::move(script)), std::move(codec),
               {.limits = {.memory_mb = 100}, .clocked = clocked}) {}

  Response await() { return await_all(loop, std::array{&player})[0]; }

  Response ask(const Request& request = TurnMessage{}) {
    player.ask(0, request, {100});
    return await();
  }

  FakeLoop loop;
  Player player;
};

std::unique_ptr<Codec> frames() {
  return std::make_unique<saiblo::FrameCodec>(saiblo::Framing::sized, 10);
}
std::string frame(std::string_view body) { return saiblo::framed(body, saiblo::Framing::sized); }

}  // namespace

TEST_CASE("an answer within the limit and its grace counts, and a later one does not") {
  const Response in_grace = OneAgent({{110, "thinking\n" + reply(0, 7)}}).ask();
  CHECK(in_grace.verdict == Verdict::ok);
  CHECK(in_grace.reply.action == 7);
  CHECK(in_grace.ms == 110);
  CHECK(OneAgent({{111, reply(0, 7)}}).ask().text.starts_with("answered after 111 ms"));
  CHECK(OneAgent({{500, reply(0, 7)}}).ask().text.starts_with("gave no answer in 111 ms"));
  CHECK(OneAgent({{0, "{"}}).ask().text.starts_with("left the line '{' without its newline"));
}

TEST_CASE("without a clock, time is measured and not limited") {
  const Response response =
      OneAgent({{60'000, reply(0, 7)}}, make_json_lines_codec(), /*clocked=*/false).ask();
  CHECK(response.verdict == Verdict::ok);
  CHECK(response.ms == 60'000);
}

TEST_CASE("waiting for a core is free, until it is the host's fault") {
  CHECK(OneAgent({{400, reply(0, 7), 0.25, 0.75}}).ask().ms == 100);
  CHECK_THROWS_AS(OneAgent({{9000, reply(0, 7), 0.01, 0.99}}).ask(), HostError);
}

TEST_CASE("every protocol gets the same verdicts") {
  for (const bool is_json : {true, false}) {
    CAPTURE(is_json);
    const std::string answer = is_json ? reply(0, 1) : frame("1");
    const auto verdict = [&](const Step& step) {
      return OneAgent({step}, is_json ? make_json_lines_codec() : frames())
          .ask(is_json ? Request(TurnMessage{}) : RawMessage{"go"})
          .verdict;
    };
    CHECK(verdict({50, answer}) == Verdict::ok);
    CHECK(verdict({.after_ms = 50, .says = answer, .exits = true}) == Verdict::ok);
    CHECK(verdict({.after_ms = 50, .exits = true}) == Verdict::crash);
    CHECK(verdict({200, answer}) == Verdict::timeout);
    CHECK(verdict({.says = answer, .memory_mb = 101}) == Verdict::memory);
    CHECK(verdict({.after_ms = 50, .memory_mb = 101}) == Verdict::memory);
    CHECK(verdict({0, std::string(2 * kMaxLineBytes, 'x')}) == Verdict::output);
  }
}

TEST_CASE("a malformed reply is a protocol fault, unless it is also late") {
  CHECK(OneAgent({{10, reply(5, 7)}}).ask().reason == "\"turn\" is 5 and should be 0");
  CHECK(OneAgent({{111, reply(5, 7)}}).ask().verdict == Verdict::timeout);
}

TEST_CASE("several messages share one limit, and idle time after an answer is free") {
  OneAgent agent({{60, frame("a")}, {.cpu_share = 0}, {40, frame("b")}, {20, frame("c")}},
                 frames());
  CHECK(agent.ask(RawMessage{"go"}).text == "a");
  agent.player.resume(0);
  await_all(agent.loop, std::array{&agent.player}, after_ms(agent.loop.now(), 30));
  agent.player.send(RawMessage{"more"});
  CHECK(agent.player.used_ms() == 60);
  agent.player.resume(0);
  CHECK(agent.await().text == "b");
  agent.player.resume(0);
  CHECK(agent.await().verdict == Verdict::timeout);
}

TEST_CASE("an agent with no start message is ready when it is idle, or shortly before its limit") {
  OneAgent idle({{.cpu_share = 0}}, frames());
  CHECK(idle.ask(StartMessage{}).verdict == Verdict::ok);
  CHECK(ms_between({}, idle.loop.now()) < 50);
  OneAgent busy({{.cpu_share = 1}}, frames());
  CHECK(busy.ask(StartMessage{}).verdict == Verdict::ok);
  CHECK(ms_between({}, busy.loop.now()) == 80);
}

}  // namespace agon::judge::test
