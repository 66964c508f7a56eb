// Whole matches of a game unlike the built-in ones, with real processes in its seats.
#include "judge/game/replay.hpp"
#include "judge/match/play.hpp"
#include "judge/platform/locations.hpp"
#include "judge/sandbox/linux/supervisor.hpp"
#include "tests/judge/fakes.hpp"

#include <agon/protocol/text.hpp>

#include <doctest/doctest.h>

#include <csignal>
#include <thread>

namespace agon::judge::test {
namespace {

/// Plays shell scripts against each other, and returns the result once its log has verified.
ResultRecord play(const std::vector<std::string>& scripts, std::size_t padding, int move_ms,
                  const MatchHooks& hooks = {}) {
  set_up_process();
  const MatchSettings settings{.game = std::make_shared<AuctionType>(padding),
                               .options = Json::object(),
                               .limits = {.move_ms = move_ms}};
  ProgramStore programs(settings);
  std::vector<SeatSpec> seats;
  for (const std::string& script : scripts) {
    Agent agent{.name = cat("seat", seats.size()),
                .hash = script,
                .launch = bare_launch(/*sandboxed=*/true, 1)};
    agent.launch.command = {"/bin/sh", "-c", "read -r _; echo '{\"ready\":true}'; " + script};
    seats.push_back(programs.add(agent));
  }
  // The match is played from a copy that has been through its text form.
  const MatchSpec spec = settings.spec("one", "1", seats);
  const MatchSpec copy = read_match_spec(parse_json(to_line(spec)));
  CHECK((copy == spec));
  const Scratch scratch;
  LogWriter log(scratch.path / "log", /*overwrite=*/false);
  ResultRecord result = play_match(copy, programs, log, hooks);
  CHECK(to_line(Replay(log.path(), settings.game).verify()) == to_line(result));
  return result;
}

/// A script that answers each turn with `bid`, which may use $turn and $line.
std::string bidder(const std::string& bid) {
  return R"(while read -r line; do turn=${line#*'"turn":'}; turn=${turn%%,*}; echo "{\"turn\":$turn,\"action\":)" +
         bid + "}\"; done";
}

}  // namespace

TEST_CASE("seats asked together get consecutive turns, and a later forfeit ranks higher") {
  const ResultRecord result =
      play({bidder("$turn.5"), "read -r _; exit 1",
            bidder("$([ $turn -lt 4 ] && echo 99 || echo null)"), bidder("1")},
           0, 20'000);
  CHECK(result.seats[0].score == 0.5 + 4.5 + 7.5);
  CHECK(result.seats[1].verdict == Verdict::crash);
  CHECK(result.seats[2].verdict == Verdict::illegal);
  std::vector<int> ranks;
  std::ranges::transform(result.seats, std::back_inserter(ranks), &SeatResult::rank);
  CHECK(ranks == std::vector{1, 4, 3, 2});
  CHECK(result.turns == 7);
}

TEST_CASE("a seat's history holds its own secret moves and no one else's") {
  const std::string counter = bidder(R"($(echo "$line" | grep -o '"seat"' | wc -l))");
  CHECK(play({counter, counter}, 0, 20'000).seats[0].score == 2);
}

TEST_CASE("a message larger than the pipe reaches a reader, and times out one that never reads") {
  const std::string reader =
      R"(for turn in 0 2 3; do head -n 1 >/dev/null; echo "{\"turn\":$turn,\"action\":1}"; done)";
  const ResultRecord result = play({reader, "sleep 60"}, 2'000'000, 2000);
  CHECK(result.seats[0].score == 3);
  CHECK(result.seats[1].verdict == Verdict::timeout);
  CHECK(result.seats[1].detail.starts_with("Did not read its input"));
}

TEST_CASE("a match can be cancelled from another thread while an agent thinks") {
  std::stop_source stop;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    stop.request_stop();
  });
  CHECK_THROWS_AS(play({"sleep 60", "sleep 60"}, 0, 50'000, {.stop = stop.get_token()}), Cancelled);
}

TEST_CASE("a paused agent with several processes is stopped again if a signal wakes it") {
  set_up_process();
  EventLoop loop;
  Launch launch = bare_launch(/*sandboxed=*/true, 1);
  launch.command = {"/bin/sh", "-c", "sleep 60 & echo started; wait"};
  Pipe pipe = make_pipe();
  const auto output = open_stream(loop, std::move(pipe.read));
  Supervisor supervisor(loop, launch,
                        {open_file(kNullDevice), std::move(pipe.write), open_file(kNullDevice)},
                        /*wants_template=*/true);
  const Instant give_up = after_ms(Clock::now(), 30'000);
  const auto is_set_up = [&] {
    supervisor.update();
    return supervisor.pid() != 0;
  };
  const auto has_printed = [&] { return !output->read().empty(); };
  const auto is_stopped = [&] {
    return read_all(open_file(cat("/proc/", supervisor.pid(), "/stat"))).find(") T ") !=
           std::string::npos;
  };
  REQUIRE(loop.run_until(is_set_up, give_up));
  supervisor.go();
  REQUIRE(loop.run_until(has_printed, give_up));
  supervisor.pause();
  REQUIRE(::kill(supervisor.pid(), SIGCONT) == 0);
  while (!is_stopped() && Clock::now() < give_up) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  CHECK(is_stopped());
}

TEST_CASE("agents are stored by content, and a spec that names an unknown one is refused") {
  ProgramStore programs({.game = std::make_shared<AuctionType>(0)});
  const SeatSpec ann = programs.add(Agent{.name = "ann", .hash = "1"});
  const SeatSpec copy = programs.add(Agent{.name = "copy", .hash = "1"});
  CHECK(ann.agent == copy.agent);
  CHECK(programs.agent(copy).name == "copy");
  CHECK(programs.add(Agent{.name = "ann", .hash = "2"}).agent != ann.agent);
  CHECK_THROWS_AS((void)programs.agent({"bob", "unknown"}), HostError);
  CHECK_THROWS_AS((void)programs.game("chess"), HostError);
}

}  // namespace agon::judge::test
