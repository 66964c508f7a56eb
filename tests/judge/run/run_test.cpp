// The loop that runs a scheduler, and the executor on threads.
#include "judge/run/execution.hpp"
#include "judge/run/throttle.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

namespace agon::judge::test {
namespace {

using Cause = MatchFailure::Cause;

ListScheduler numbered(int count) {
  ListScheduler list;
  for (int i = 0; i < count; ++i) {
    list.queue.push_back({.id = std::to_string(i), .seats = {{"ann"}, {"bob"}}});
  }
  return list;
}

/// It never runs out of matches, and a new agent enters with every tenth result.
struct EndlessLadder final : Scheduler {
  std::optional<MatchSpec> next() override {
    return MatchSpec{.seats = {{std::to_string(results / 10)}}};
  }
  void record(const MatchOutcome& outcome) override { results += outcome.result ? 1 : 0; }
  [[nodiscard]] bool wants_to_stop() const override { return results >= 1000; }

  int results = 0;
};

Unplayed run_on_threads(Scheduler& scheduler, const MatchFunction& play, int jobs) {
  ResultStore nothing;
  return run_matches(scheduler, *make_thread_executor(play, nothing, jobs), nothing,
                     [](const MatchOutcome& /*outcome*/) {});
}

}  // namespace

TEST_CASE("a scheduler may have no end, and may take in new agents") {
  EndlessLadder ladder;
  FakeExecutor executor([](const MatchSpec& /*spec*/) { return ResultRecord(); }, 4);
  CHECK(executor.run(ladder).count == 0);
  CHECK(ladder.results == 1000);
  CHECK(executor.started.back().seats[0].name == "99");
}

TEST_CASE("a match that cannot be played is reported, and the others are played") {
  ListScheduler list = numbered(100);
  FakeExecutor executor(
      [](const MatchSpec& spec) {
        return spec.id == "7" ? std::nullopt : std::optional(ResultRecord());
      },
      3);
  const Unplayed unplayed = executor.run(list);
  CHECK(executor.started.size() == 100);
  CHECK_THROWS_WITH_AS(unplayed.throw_if_any("Mend it."),
                       "it broke\n1 match could not be played, and nothing of this was scored:\n  "
                       "7 (ann, bob)\nMend it.",
                       HostError);
}

TEST_CASE("a run ends early if the host keeps failing, or if the game never works") {
  for (const auto& [cause, tries] : {std::pair{Cause::host, 3}, {Cause::game, 20}}) {
    ListScheduler list = numbered(100);
    FakeExecutor executor([](const MatchSpec& /*spec*/) { return std::nullopt; }, 1);
    executor.cause = cause;
    CHECK(executor.run(list).count == tries);
  }
}

TEST_CASE("a match that the host fails is played again, alone") {
  std::atomic<int> running = 0;
  std::atomic<int> tries = 0;
  std::atomic<int> beside_retry = -1;
  ListScheduler list = numbered(40);
  const auto play = [&](const MatchSpec& spec, LogWriter& /*log*/,
                        const std::stop_token& /*stop*/) {
    if (spec.id == "5" && ++tries == 1) {
      throw HostError("too busy");
    }
    if (spec.id == "5") {
      beside_retry = running.load();
    }
    ++running;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --running;
    return ResultRecord();
  };
  CHECK(run_on_threads(list, play, 4).count == 0);
  CHECK(tries == 2);
  CHECK(beside_retry == 0);
}

TEST_CASE("the jobs that failures of the host take away come back") {
  Throttle throttle(4);
  const auto results_until_whole = [&] {
    int results = 0;
    for (; throttle.jobs() < 4 && results < 1000; ++results) {
      throttle.note_result();
    }
    return results;
  };
  for (int failure = 0; failure < 9; ++failure) {
    throttle.note_failure();
  }
  CHECK(throttle.jobs() == 1);
  CHECK(results_until_whole() == 6);
  for (const int needed : {4, 8, 16, 32, 64, 64}) {
    throttle.note_failure();
    CHECK(results_until_whole() == needed);
  }
}

TEST_CASE("when the scheduler has enough, the matches under way are cancelled") {
  EndlessLadder ladder;
  std::atomic<int> started = 0;
  std::atomic<bool> was_cancelled = false;
  const auto play = [&](const MatchSpec& /*spec*/, LogWriter& /*log*/,
                        const std::stop_token& stop) {
    if (started++ == 0) {
      try {
        EventLoop(stop).wait_until(after_ms(Clock::now(), 60'000));
      } catch (const Cancelled&) {
        was_cancelled = true;
        throw;
      }
    }
    return ResultRecord();
  };
  CHECK(run_on_threads(ladder, play, 2).count == 0);
  CHECK(was_cancelled);
}

}  // namespace agon::judge::test
