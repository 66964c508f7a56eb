// The store of results.
#include "tests/judge/fakes.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

ResultStore::PlayFunction scoring(const MatchSpec& spec, double score) {
  return [=](LogWriter& log) {
    ResultRecord result = result_of(spec, [&](const SeatSpec& /*seat*/) { return score; });
    log.add(HeaderRecord{.seed = spec.seed, .agents = {{spec.seats[0].name}}});
    log.add(result);
    return result;
  };
}

}  // namespace

TEST_CASE("a folder of logs") {
  const Scratch scratch;
  create_folders(scratch.path / "logs");
  LogFolder store(scratch.path / "logs", scratch.path / "running");
  const MatchSpec spec{.id = "a", .options = Json::object(), .seed = "1", .seats = {{"ann"}}};
  REQUIRE_FALSE(store.find(spec));

  SUBCASE("adding a match twice changes nothing") {
    store.add(spec, scoring(spec, 5));
    CHECK(store.add(spec, scoring(spec, 9)).seats[0].score == 5);
    CHECK(store.find(spec)->seats[0].score == 5);
  }
  SUBCASE("a match that fails leaves no log") {
    const auto failing = [&](LogWriter& log) -> ResultRecord {
      scoring(spec, 5)(log);
      log.flush();
      throw HostError("no");
    };
    CHECK_THROWS_AS(store.add(spec, failing), HostError);
    CHECK(store.is_empty());
    CHECK_FALSE(fs::exists(store.unplayable()));
  }
  SUBCASE("a match that the game cannot play leaves its reason and its log, until it is played") {
    const auto crashing = [&](LogWriter& log) -> ResultRecord {
      log.add(HeaderRecord{.seed = "so far"});
      throw GameError("the referee crashed");
    };
    CHECK_THROWS_AS(store.add(spec, crashing), GameError);
    CHECK(store.is_empty());
    CHECK(read_all(open_file(scratch.path / "unplayable/a.txt")) == "the referee crashed\n");
    CHECK(read_all(open_file(scratch.path / "unplayable/a.jsonl")).find("so far") !=
          std::string::npos);
    store.add(spec, scoring(spec, 5));
    CHECK(fs::is_empty(scratch.path / "unplayable"));
  }
  SUBCASE("a log of other agents, or one that is cut off, is not this match's result") {
    store.add(spec, scoring(spec, 5));
    CHECK_FALSE(store.find({.id = "a", .seed = "1", .seats = {{"bob"}}}));
    fs::resize_file(store.path() / "a.jsonl", fs::file_size(store.path() / "a.jsonl") - 20);
    CHECK_FALSE(store.find(spec));
  }
  SUBCASE("a run does not play a stored match again") {
    store.add(spec, scoring(spec, 5));
    ListScheduler list;
    list.queue = {spec};
    FakeExecutor executor(nullptr, 1);
    bool was_stored = false;
    run_matches(list, executor, store,
                [&](const MatchOutcome& outcome) { was_stored = outcome.was_stored; });
    CHECK((was_stored && executor.started.empty()));
  }
  CHECK((!fs::exists(scratch.path / "running") || fs::is_empty(scratch.path / "running")));
}

}  // namespace agon::judge::test
