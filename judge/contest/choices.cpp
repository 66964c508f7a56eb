#include "judge/contest/accounts.hpp"
#include "judge/contest/choices.hpp"

namespace agon::judge::contest {
namespace {

using ladder::Version;

/// The team's last choice that has passed a check in `season` or later.
OrderedJson last_passed(Database& database, const std::string& team, std::int64_t time,
                        std::int64_t last_choice, std::int64_t season) {
  return database.row(
      "SELECT submission, version FROM choices JOIN submissions ON submissions.id = submission "
      "WHERE choices.team = ? AND time <= ? AND choices.id <= ? "
      "AND season >= ? AND (status = 'accepted' OR (status = 'rejected' AND may_insist AND "
      "insists)) ORDER BY choices.id DESC",
      {team, time, last_choice, season});
}

void queue_if_of_old_season(Database& database, std::int64_t submission) {
  database.run(
      "UPDATE submissions SET status = 'queued', attempts = 0 WHERE id = ? AND season != ? AND "
      "status IN ('accepted', 'rejected')",
      {submission, ladder::current_season(database)});
}

}  // namespace

void choose_submission(Database& database, const std::string& team, std::int64_t submission,
                       bool insists) {
  database.transaction([&] {
    database.run("INSERT INTO choices VALUES (NULL,?,?,?,?)",
                 {team, unix_now(), submission, insists});
    queue_if_of_old_season(database, submission);
    settle_version(database, team);
  });
}

int version_at(Database& database, const std::string& team, std::int64_t time,
               std::int64_t last_choice) {
  const std::int64_t season =
      database.number("SELECT max(season) FROM editions WHERE time <= ?", {time});
  const OrderedJson row = last_passed(database, team, time, last_choice, season);
  return row.is_null() ? 0 : row["version"].get<int>();
}

bool awaits_check(Database& database, const std::string& team, std::int64_t time) {
  return database.number(
             "SELECT count(*) FROM submissions WHERE team = ? AND received <= ? AND status IN "
             "('queued', 'checking')",
             {team, time}) > 0;
}

void settle_version(Database& database, const std::string& team) {
  database.transaction([&] {
    const std::int64_t deadline = settings_of_team(database, team).closing_time();
    const OrderedJson chosen =
        last_passed(database, team, deadline, INT64_MAX, ladder::current_season(database));
    const bool is_struck = is_disqualified(database, team);
    for (const OrderedJson& version :
         database.rows("SELECT id, state FROM versions WHERE team = ?", {team})) {
      const bool plays = !chosen.is_null() && chosen["version"] == version["id"];
      if (is_struck != (version["state"] == "struck") ||
          (!is_struck && plays != (version["state"] == "active"))) {
        const Version::State counting = plays ? Version::State::active : Version::State::retired;
        set_state(database, version["id"], is_struck ? Version::State::struck : counting);
      }
    }
  });
}

void settle_all_versions(Database& database) {
  for (const std::string& team : database.texts("SELECT DISTINCT team FROM choices")) {
    check_for_season(database, team);
  }
}

void check_for_season(Database& database, const std::string& team) {
  const std::int64_t deadline = settings_of_team(database, team).closing_time();
  // An upload that failed under the old rules may pass now, so the latest gets its chance too.
  const std::string latest =
      "SELECT submission FROM choices JOIN submissions ON submissions.id = submission WHERE "
      "choices.team = ? AND time <= ? AND version >= ? ORDER BY choices.id DESC";
  for (const OrderedJson& chosen :
       {last_passed(database, team, deadline, INT64_MAX, /*season=*/1),
        database.row(latest, {team, deadline, 1}), database.row(latest, {team, deadline, 0})}) {
    if (!chosen.is_null() && !is_disqualified(database, team)) {
      queue_if_of_old_season(database, chosen["submission"]);
    }
  }
  settle_version(database, team);
}

}  // namespace agon::judge::contest
