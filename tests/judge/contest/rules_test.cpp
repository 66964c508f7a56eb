// The rules of a contest that depend on the time, on a fake clock.
#include "judge/contest/finals.hpp"
#include "judge/contest/limits.hpp"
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

TEST_CASE_FIXTURE(TestContest, "the finals wait for the deadline, and for uploads before it") {
  const auto order = [&] { order_finals(ladder, database, Json::object()); };
  CHECK_THROWS_WITH(order(), doctest::Contains("Set a deadline"));
  change_settings(database, {{"deadline", now + 10}});
  upload("ants");
  now += 9;
  CHECK_THROWS_WITH(order(), doctest::Contains("Set a deadline"));
  ++now;
  CHECK_THROWS_WITH(order(), doctest::Contains("still being checked"));
  CHECK_FALSE(are_finals_ordered(database));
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
