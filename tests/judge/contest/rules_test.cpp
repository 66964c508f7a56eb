// The rules of a contest that depend on the time, on a fake clock.
#include "judge/contest/choices.hpp"
#include "judge/contest/events.hpp"
#include "judge/contest/limits.hpp"
#include "judge/contest/rulings.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/game/catalog.hpp"
#include "judge/platform/temporary.hpp"

#include <doctest/doctest.h>

namespace agon::judge::contest {
namespace {

/// The status of the Refusal that `action` throws, or 200.
int status_of(const std::function<void()>& action) {
  try {
    action();
    return 200;
  } catch (const Refusal& refusal) {
    return refusal.status;
  }
}

/// A contest with the teams "ants" and "bees".
struct TestContest {
  static inline std::int64_t now = 0;

  TestContest() {
    add_team(database, "ants");
    add_team(database, "bees");
  }

  static Ladder create(const fs::path& folder) {
    now = 1'000'000;
    unix_now = [] { return now; };
    const GamePtr game = find_game("elimination");
    create_contest(folder,
                   {.game = game, .options = game->resolve_options({}), .limits = game->limits()},
                   0, {}, Json::object());
    return open_contest(folder);
  }

  int upload(const std::string& team, std::size_t bytes = 1) {
    const fs::path file = ladder.folder() / "upload";
    write_file(file, std::string(bytes, '#'), /*overwrite=*/true);
    return status_of([&] { receive_submission(ladder, database, team, "bot.sh", file); });
  }

  /// Gives an upload the verdict "accepted", as its check would. Returns its version.
  int accept(std::int64_t id) {
    const std::string team =
        database.row("SELECT team FROM submissions WHERE id = ?", {id})["team"];
    const int version = ladder::add_version(database,
                                            {.name = fmt::format("{} v{}", team, id),
                                             .team = team,
                                             .state = ladder::Version::State::retired},
                                            Json::object());
    database.run("UPDATE submissions SET status = 'accepted', version = ? WHERE id = ?",
                 {version, id});
    settle_version(database, team);
    return version;
  }

  std::int64_t playing(const std::string& team) {
    return database.number("SELECT id FROM versions WHERE team = ? AND state = 'active'", {team});
  }

  void rule(std::string_view name, const Json& body) {
    make_ruling(ladder, database, "organiser", name, body);
  }

  /// Lets the host look at its one event, and gives the versions that this has taken.
  std::string frozen() {
    freeze_due_events(ladder, database);
    return json_text(
        database.row("SELECT group_concat(version) AS all_of FROM (SELECT version FROM entrants "
                     "ORDER BY version)")["all_of"]);
  }

  TemporaryFile folder;
  Ladder ladder = create(folder.path());
  Database database = ladder.open();
};

TEST_CASE_FIXTURE(TestContest, "an upload uses its team's quota for exactly 24 hours") {
  change_settings(database, {{"uploads_per_day", 2}});
  CHECK(upload("ants") == 200);
  now += 100;
  CHECK(upload("ants") == 200);
  CHECK(upload("ants") == 429);
  CHECK(upload("bees") == 200);
  now += kDaySeconds - 101;
  CHECK(upload("ants") == 429);
  ++now;
  CHECK(upload("ants") == 200);
  CHECK(upload("ants") == 429);
}

TEST_CASE_FIXTURE(TestContest, "a team's disk does not come back with time") {
  change_settings(database, {{"upload_mb", 1}, {"team_disk_mb", 1}});
  CHECK(upload("ants", 1'100'000) == 413);
  CHECK(upload("ants", 600'000) == 200);
  now += 30 * kDaySeconds;
  CHECK(upload("ants", 600'000) == 413);
  CHECK(upload("bees", 600'000) == 200);
}

TEST_CASE_FIXTURE(TestContest, "uploads end at the deadline, and a later deadline opens them") {
  change_settings(database, {{"deadline", now + 1}});
  CHECK(upload("ants") == 200);
  ++now;
  CHECK(upload("ants") == 403);
  change_settings(database, {{"deadline", now + 60}});
  CHECK(upload("ants") == 200);
}

TEST_CASE_FIXTURE(TestContest, "a team's last choice stands, whichever check ends last") {
  upload("ants");
  upload("ants");
  const int first = accept(1);
  accept(2);
  upload("ants");
  choose_submission(database, "ants", 1);
  accept(3);
  CHECK(playing("ants") == first);
}

TEST_CASE_FIXTURE(TestContest, "an earlier deadline takes back later uploads, and can be undone") {
  upload("ants");
  const int first = accept(1);
  now += 10;
  upload("ants");
  upload("bees");
  const int second = accept(2);
  const int late = accept(3);
  rule("settings", {{"deadline", now - 5}});
  CHECK(std::pair(playing("ants"), playing("bees")) ==
        std::pair<std::int64_t, std::int64_t>(first, 0));
  undo_ruling(ladder, database, "organiser", 1, "a slip");
  CHECK(std::pair(playing("ants"), playing("bees")) ==
        std::pair<std::int64_t, std::int64_t>(second, late));
  CHECK(status_of([&] { undo_ruling(ladder, database, "organiser", 1, "again"); }) == 409);
}

TEST_CASE_FIXTURE(TestContest, "an event waits for its freeze and for the uploads before it") {
  upload("ants");
  upload("bees");
  accept(1);
  add_event(ladder, database, {{"name", "sprint"}, {"freeze", now + 10}});
  CHECK(frozen() == "null");
  now += 11;
  upload("ants");
  accept(3);
  CHECK(frozen() == "null");
  accept(2);
  CHECK(frozen() == R"("1,3")");
}

TEST_CASE_FIXTURE(TestContest, "more time is for one team, and the finals wait for it") {
  upload("ants");
  upload("bees");
  accept(1);
  accept(2);
  rule("settings", {{"deadline", now + 1}});
  rule("allowance", {{"team", "bees"}, {"hours", 1}});
  add_event(ladder, database, {{"name", "finals"}, {"freeze", "deadline"}});
  now += kHourSeconds;
  CHECK(upload("ants") == 403);
  CHECK(upload("bees") == 200);
  accept(3);
  CHECK(frozen() == "null");
  ++now;
  CHECK(upload("bees") == 403);
  CHECK(frozen() == R"("1,3")");
}

TEST_CASE_FIXTURE(TestContest, "names that look the same are the same") {
  add_team(database, "caf\u00e9 noir");
  for (const char* name :
       {"caf\u00e9  noir", "caf\u00e9\u00a0noir", "ca\u200bf\u00e9 noir\u3000", "ANTS"}) {
    CHECK(status_of([&] { add_team(database, name); }) == 409);
  }
  for (const char* name : {"cafe\u0301 noir", "\u200b", "\u3164 ", "\xff"}) {
    CHECK_THROWS_AS(add_team(database, name), InputError);
  }
}

TEST_CASE_FIXTURE(TestContest, "each kind of token ends after its own time") {
  for (const auto& [kind, days] :
       {std::pair(TokenKind::session, 7), std::pair(TokenKind::invitation, 90),
        std::pair(TokenKind::team_key, 90), std::pair(TokenKind::api, 3650)}) {
    const std::string token = issue_token(database, kind, {.team = "ants"});
    now += days * kDaySeconds - 1;
    CHECK(holder_of(database, kind, token).value_or(Actor()).team == "ants");
    ++now;
    CHECK_FALSE(holder_of(database, kind, token));
  }
}

TEST_CASE_FIXTURE(TestContest, "a limit on attempts is for one key and one period") {
  RateLimit limit(2, 600);
  const auto attempt = [&](const char* key) { return status_of([&] { limit.count(key); }); };
  CHECK(attempt("ann") == 200);
  CHECK(attempt("ann") == 200);
  CHECK(attempt("ann") == 429);
  CHECK(attempt("bob") == 200);
  now += 599;
  CHECK(attempt("ann") == 429);
  ++now;
  CHECK(attempt("ann") == 200);
}

}  // namespace
}  // namespace agon::judge::contest
