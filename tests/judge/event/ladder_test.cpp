// The ladder's scheduler, with a store in memory and a clock that only the test moves.
#include "judge/event/ladder/scheduler.hpp"
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

using ladder::Lineup;
using ladder::NumberedSet;

/// Version i belongs to the team "i".
struct MemoryStore final : ladder::SetStore {
  explicit MemoryStore(int count) {
    for (int i = 0; i < count; ++i) {
      add_version();
    }
  }

  int add_version() {
    const auto id = static_cast<int>(versions.size());
    versions.push_back({id, cat(id), cat(id)});
    has_changed = true;
    return id;
  }

  std::optional<Field> changed_field() override {
    if (!std::exchange(has_changed, false)) {
      return std::nullopt;
    }
    Field field{versions};
    for (const ladder::Version& version : versions | std::views::drop(1)) {
      if (!known_unready.contains(version.id)) {
        field.contenders.push_back({version.id, version.team});
      }
    }
    return field;
  }

  Readiness prepare(const Lineup& lineup) override {
    for (const int version : lineup) {
      if (unready.contains(version)) {
        has_changed = known_unready.insert(version).second;
        return unready[version];
      }
    }
    return Readiness::ready;
  }

  MatchSpec match(const NumberedSet& set, int leg) override {
    MatchSpec spec{.id = ladder::MatchId{set.number, leg}.text()};
    for (const int version : ladder::seats_in(set.lineup, {set.number, leg}, /*is_solo=*/false)) {
      spec.seats.push_back({cat(version)});
    }
    return spec;
  }

  std::optional<NumberedSet> queued_set(bool is_rated, std::int64_t after) override {
    for (const NumberedSet& set : sets) {
      if (set.number > after && is_rated != challenges.contains(set.number) &&
          !finished.contains(set.number) && !failed.contains(set.number)) {
        return set;
      }
    }
    return std::nullopt;
  }

  NumberedSet add_set(const Lineup& lineup) override {
    return sets.emplace_back(NumberedSet{std::ssize(sets) + 1, std::ssize(sets) + 1, lineup});
  }

  void finish_set(const NumberedSet& set, const std::map<int, ResultRecord>& results) override {
    CHECK(results.size() == set.lineup.size());
    CHECK(finished.insert(set.number).second);
    for (const int version : set.lineup) {
      ++sets_of[version];
    }
  }

  void fail_set(const NumberedSet& set, int /*leg*/, const MatchFailure& failure) override {
    failed[set.number] = failure.cause;
  }

  std::optional<ladder::QueuedComparison> queued_comparison() override { return std::nullopt; }
  void store_comparison(const ladder::QueuedComparison& /*comparison*/) override {}
  void note(const MatchOutcome& /*outcome*/) override {}

  std::vector<ladder::Version> versions{1};
  bool has_changed = false;
  std::map<int, Readiness> unready;
  std::set<int> known_unready;
  std::vector<NumberedSet> sets;
  std::set<std::int64_t> challenges;
  std::set<std::int64_t> finished;
  std::map<std::int64_t, MatchFailure::Cause> failed;
  std::map<int, int> sets_of;  ///< By version: its finished sets.
};

/// Plays a scheduler's matches on a fake clock. A match takes as long as its agents think.
struct Machine {
  Machine(MemoryStore& store, ladder::LadderScheduler::Rules rules)
      : scheduler(store, matchmaker, std::move(rules)) {}

  void play_until(double end_ms) {
    while (true) {
      while (const std::optional<MatchSpec> spec = scheduler.next()) {
        ResultRecord result = result_of(*spec, [](const SeatSpec& /*seat*/) { return 0.0; });
        double ends = now_ms;
        for (std::size_t seat = 0; seat < spec->seats.size(); ++seat) {
          ends += result.seats[seat].think_ms = spec->seats[seat].name == slow ? 30'000 : 10;
        }
        const std::optional<MatchFailure::Cause> cause = failure_of(*spec);
        running.emplace(ends, MatchOutcome{*spec,
                                           cause ? std::nullopt : std::optional(result),
                                           {cause.value_or(MatchFailure::Cause::host)}});
        most_at_once = std::max(most_at_once, running.size());
      }
      if (running.empty() || running.begin()->first > end_ms) {
        return;
      }
      auto next = running.extract(running.begin());
      now_ms = next.key();
      scheduler.record(next.mapped());
    }
  }

  ladder::Matchmaker matchmaker{2, 1};
  ladder::LadderScheduler scheduler;
  std::string slow;  ///< The name of a version that thinks for long.
  std::function<std::optional<MatchFailure::Cause>(const MatchSpec&)> failure_of =
      [](const MatchSpec& /*spec*/) { return std::nullopt; };
  double now_ms = 0;
  std::multimap<double, MatchOutcome> running;  ///< By the time at which they end.
  std::size_t most_at_once = 0;
};

constexpr double kForEver = HUGE_VAL;

TEST_CASE("a ladder fills the machine, and ends its last set at the limit of games") {
  MemoryStore store(6);
  Machine machine(store, {.max_running = 3, .games = 41});
  machine.play_until(kForEver);
  CHECK(machine.most_at_once == 3);
  CHECK(store.finished.size() == 21);
  CHECK(store.sets.size() == 21);
}

TEST_CASE("a ladder rests when every version has enough sets, until a new one comes") {
  MemoryStore store(4);
  Machine machine(store, {.max_running = 2});
  machine.matchmaker.set_enough_sets(15);
  machine.play_until(kForEver);
  CHECK(std::ranges::min(store.sets_of | std::views::values) >= 15);
  CHECK_FALSE(machine.scheduler.was_held_back());
  const int late = store.add_version();
  machine.play_until(kForEver);
  CHECK(store.sets_of[late] == 15);
}

TEST_CASE("a slow version holds up no other") {
  MemoryStore store(4);
  Machine machine(store, {.max_running = 2});
  machine.slow = "1";
  machine.play_until(20'000);
  CHECK(store.sets_of[1] == 0);
  CHECK(store.finished.size() > 400);  // Half of the machine can play 500.
  machine.play_until(100'000);
  CHECK(store.sets_of[1] > 0);
}

TEST_CASE("a version that is being built holds up no other, and joins when it is ready") {
  MemoryStore store(3);
  store.unready[1] = MemoryStore::Readiness::building;
  Machine machine(store, {.max_running = 2});
  machine.play_until(1000);
  CHECK(store.sets_of[1] == 0);
  CHECK(store.sets_of[2] > 40);
  store.unready.clear();
  store.known_unready.clear();
  store.has_changed = true;
  machine.play_until(2000);
  CHECK(store.sets_of[1] > 10);
}

TEST_CASE("the sets that a killed run left open are played first, and count once") {
  MemoryStore store(5);
  Machine(store, {.max_running = 4}).play_until(105);
  const std::size_t begun = store.sets.size();
  REQUIRE(store.finished.size() < begun);
  const auto open = static_cast<long>(begun - store.finished.size());
  store.has_changed = true;
  Machine(store, {.max_running = 4, .games = 2 * open}).play_until(kForEver);
  CHECK(store.sets.size() == begun);
  CHECK(store.finished.size() == begun);
}

TEST_CASE("a set survives one failure of the host, and none of the referee") {
  using enum MatchFailure::Cause;
  for (const auto& [cause, times, counts] :
       {std::tuple(host, 1, true), std::tuple(host, 2, false), std::tuple(game, 1, false)}) {
    MemoryStore store(2);
    Machine machine(store, {.games = 4});
    machine.failure_of = [failing = cause, left = times](const MatchSpec& /*spec*/) mutable {
      return left-- > 0 ? std::optional(failing) : std::nullopt;
    };
    machine.play_until(kForEver);
    CHECK(store.finished.contains(1) == counts);
    CHECK(store.failed.contains(1) != counts);
    CHECK(store.finished.contains(2));
  }
}

TEST_CASE("challenges are played, and leave most turns to rated sets") {
  MemoryStore store(4);
  for (int i = 0; i < 100; ++i) {
    store.challenges.insert(store.add_set({1, 2}).number);
  }
  Machine(store, {.games = 80}).play_until(kForEver);
  const auto played = std::ranges::count_if(
      store.finished, [&](std::int64_t set) { return store.challenges.contains(set); });
  CHECK(played == 10);
}

TEST_CASE("a queued set with a version that cannot be built fails, and blames no agent") {
  MemoryStore store(3);
  store.unready[3] = MemoryStore::Readiness::impossible;
  store.add_set({1, 3});
  Machine(store, {.games = 2}).play_until(kForEver);
  CHECK(store.failed.at(1) == MatchFailure::Cause::host);
  CHECK(store.finished == std::set<std::int64_t>{2});
}

TEST_CASE("a paused ladder starts no match, and then goes on") {
  MemoryStore store(2);
  bool is_paused = true;
  Machine machine(store, {.games = 2, .may_play = [&] { return !is_paused; }});
  machine.play_until(kForEver);
  CHECK(store.sets.empty());
  CHECK(machine.scheduler.was_held_back());
  is_paused = false;
  machine.play_until(kForEver);
  CHECK(store.finished.size() == 1);
}

}  // namespace
}  // namespace agon::judge::test
