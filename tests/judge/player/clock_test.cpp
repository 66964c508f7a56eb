// The rule of fair time, on made-up readings.
#include "judge/player/clock.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace agon::judge::test {
namespace {

using State = TurnClock::State;

/// Reads a clock on time until `wall_ms` have passed, the last time with `usage`.
std::pair<State, double> after(double wall_ms, const Usage& usage, int cores = 1) {
  TurnClock clock(Instant(), {10'000}, cores);
  while (clock.wall_ms() < wall_ms) {
    clock.read(clock.next_reading(), {});
  }
  const State standing = clock.read(clock.next_reading(), usage);
  return {standing, std::round(clock.charged_ms() / 1000)};
}

}  // namespace

TEST_CASE("an agent is charged its wall time less its wait, and at least its CPU time a core") {
  const Usage waited{.cpu_ms = 2000, .cpu_is_complete = true, .waits = {.total_ms = 15'000}};
  CHECK(after(20'000, waited) == std::pair(State::in_time, 5.0));
  const Usage parallel{.cpu_ms = 16'000, .cpu_is_complete = true};
  CHECK(after(6000, parallel) == std::pair(State::late, 16.0));
  CHECK(after(6000, parallel, 2) == std::pair(State::in_time, 8.0));
}

TEST_CASE(
    "without a complete count of CPU time, wall time is charged but does not prove lateness") {
  CHECK(after(20'000, {.cpu_ms = 2000, .waits = {.total_ms = 15'000}}) ==
        std::pair(State::in_time, 20.0));
  CHECK(after(20'000, {.cpu_ms = 2000, .waits = {.total_ms = 5000}}) ==
        std::pair(State::late, 20.0));
}

TEST_CASE("at the wall cap, only a thread that really waited makes it the host's fault") {
  Usage usage{
      .cpu_ms = 1000, .cpu_is_complete = true, .waits = {.total_ms = 40'000, .longest_ms = 30'000}};
  CHECK(after(32'000, usage).first == State::starved);
  usage.waits.longest_ms = 1000;
  CHECK(after(32'000, usage).first == State::late);
}

TEST_CASE("overruns draw on the bank, then on grace, which the next move repays") {
  TimeAccount account({.move_ms = 100, .bank_ms = 50});
  CHECK(account.limit().budget_ms() == 160);
  account.charge(10);
  CHECK(account.bank_ms() == 50);
  account.charge(130);
  CHECK(std::pair(account.time_ms(), account.bank_ms()) == std::pair(100, 20));
  account.charge(127);
  CHECK(std::pair(account.time_ms(), account.bank_ms()) == std::pair(93, 0));
  CHECK(account.limit().budget_ms() == 103);
  account.charge(93);
  CHECK(account.time_ms() == 100);
}

}  // namespace agon::judge::test
