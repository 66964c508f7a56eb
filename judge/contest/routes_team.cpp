#include "judge/contest/choices.hpp"
#include "judge/contest/server.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/contest/team_results.hpp"

namespace agon::judge::contest {
namespace {

constexpr int kShownSubmissions = 10;
constexpr int kShownRequests = 10;

OrderedJson team_json(const Call& call) {
  Database& database = call.database;
  const std::string& team = call.actor.team;
  const auto standings = call.season().standings.now();
  OrderedJson versions = database.rows(
      "SELECT id, name, added, state, (SELECT status FROM submissions WHERE team = ?1 AND version "
      "= versions.id) AS status FROM versions WHERE team = ?1 ORDER BY id DESC",
      {team});
  for (OrderedJson& version : versions) {
    const auto id = version["id"].get<std::size_t>();
    const tournament::Standing row = id < standings->figures.size()
                                         ? standings->figures[id]
                                         : tournament::Standing{.rating = {.elo = stats::kUnknown}};
    version.update(OrderedJson{
        {"games", row.games}, {"elo", row.rating.elo}, {"elo_error", row.rating.error}});
  }
  OrderedJson comparisons = database.rows(
      "SELECT own.id, a.name AS newer, b.name AS older, is_open, result, (SELECT count(*) FROM "
      "comparisons WHERE is_open AND id <= own.id) AS place_in_queue "
      "FROM comparisons AS own JOIN versions AS a ON a.id = newer JOIN versions AS b ON b.id = "
      "older WHERE own.team = ? ORDER BY own.id DESC LIMIT ?",
      {team, kShownRequests});
  for (OrderedJson& comparison : comparisons) {
    comparison["result"] = parse_json(comparison["result"].get<std::string>());
  }
  auto opponents = list_of(standings->order, [&](int id) { return standings->versions[id].team; });
  std::erase(opponents, team);
  const auto submission = [&](const OrderedJson& row) {
    return submission_json(database, row["id"], call.actor);
  };
  return {
      {"name", team},
      {"is_disqualified", is_disqualified(database, team)},
      {"members", database.rows("SELECT login, name FROM users WHERE team = ?", {team})},
      {"submissions",
       json_list(database.rows("SELECT id FROM submissions WHERE team = ? ORDER BY id DESC LIMIT ?",
                               {team, kShownSubmissions}),
                 submission)},
      {"uploads", database.rows("SELECT id, number, filename, received, status FROM submissions "
                                "WHERE team = ? ORDER BY id DESC LIMIT -1 OFFSET ?",
                                {team, kShownSubmissions})},
      {"deadline", settings_of_team(database, team).deadline},
      {"frozen", settings_of_team(database, team).is_frozen()},
      {"stopped", database.row("SELECT number, detail FROM submissions WHERE team = ?1 AND version "
                               "> 0 AND status = 'rejected' AND season > 1 AND season = ?2 "
                               "AND NOT EXISTS (SELECT 1 FROM versions WHERE team = ?1 AND state "
                               "!= 'retired') ORDER BY id DESC",
                               {team, call.ladder().season()})},
      {"results", team_results(call.ladder(), database, *standings, team)},
      {"opponents", opponents},
      {"versions", versions},
      {"comparisons", comparisons},
      {"challenges", challenges_of(call.ladder(), database, team)}};
}

void show_own_page(const Call& call) {
  const Actor& actor = call.actor;
  call.send_page("team",
                 {{"signed_in", actor.is_signed_in()},
                  {"login", actor.login},
                  {"is_organiser", actor.is_organiser},
                  {"open_sign_up", read_settings(call.database).open_sign_up},
                  {"team", actor.team.empty() ? OrderedJson() : team_json(call)}},
                 actor.team.empty() ? "" : "api/me");
}

void list_own_matches(const Call& call) {
  call.send_json({{"matches", matches_of(call.ladder(), call.database,
                                         *call.season().standings.now(), call.actor.team)}});
}

void upload(const Call& call) {
  require_disk_space(call.ladder());
  const std::int64_t id = receive_submission(call.ladder(), call.database, call.actor.team,
                                             call.request.parameter("filename"), *call.body_file());
  call.send_json({{"id", id}}, 202);
}

void show_submission(const Call& call) {
  call.send_json(submission_json(call.database, call.number, call.actor));
}

void send_source(const Call& call) {
  const OrderedJson submission = submission_json(call.database, call.number, call.actor);
  call.send_file(
      read_all(open_file(submission_file(call.ladder(), call.database, call.number)), SIZE_MAX),
      submission["filename"]);
}

int own_version(const Call& call, std::int64_t version) {
  require_not_disqualified(call.database, call.actor.team);
  if (call.database.number("SELECT count(*) FROM versions WHERE id = ? AND team = ?",
                           {version, call.actor.team}) == 0) {
    throw Refusal(404, "Your team has no such version.");
  }
  return static_cast<int>(version);
}

void activate_version(const Call& call) {
  call.database.transaction([&] {
    const int version = own_version(call, call.number);
    if (settings_of_team(call.database, call.actor.team).is_frozen()) {
      throw Refusal(403, "The deadline has passed, so the versions are frozen.");
    }
    const OrderedJson upload = call.database.row(
        "SELECT id, status = 'rejected' AS is_rejected, may_insist, season FROM submissions WHERE "
        "team = ? AND version = ?",
        {call.actor.team, version});
    const bool insists = field_or(call.body(), "insist", bool_field, false);
    if (upload.is_null() ||
        (upload["is_rejected"] != 0 && upload["season"] == call.ladder().season() &&
         (!insists || upload["may_insist"] == 0))) {
      throw Refusal(409,
                    "This version failed its trial. If it forfeited only late in the match, you "
                    "may insist on it.");
    }
    choose_submission(call.database, call.actor.team, upload["id"], insists);
  });
  call.send_json();
}

/// `count` is the SQL that counts the requests of a team since a time.
void require_quota(const Call& call, const char* count, std::int64_t most, std::string_view what) {
  if (call.database.number(count, {call.actor.team, unix_now() - kDaySeconds}) >= most) {
    throw Refusal(
        429, fmt::format("A team may ask for {} {} in 24 hours. Try again later.", most, what));
  }
}

void challenge(const Call& call) {
  Database& database = call.database;
  const std::string opponent(trim(string_field(call.body(), "opponent")));
  const auto playing = [&](const std::string& team) {
    return static_cast<int>(database.number(
        "SELECT id FROM versions WHERE team = ? COLLATE NOCASE AND state = 'active'", {team}));
  };
  const std::int64_t set = database.transaction([&] {
    ladder::Lineup lineup(call.ladder().set_size(), playing(opponent));
    lineup[0] = playing(call.actor.team);
    if (lineup[0] == 0 || lineup[1] == 0 || lineup[0] == lineup[1]) {
      throw InputError(lineup[0] == 0 ? "Your team has no version that plays yet."
                                      : fmt::format("{} is not another team of the standings.",
                                                    excerpt(opponent)));
    }
    require_quota(
        call, "SELECT count(*) FROM sets WHERE challenger = ? AND challenger != '' AND time > ?",
        read_settings(database).challenges_per_day, "challenges");
    return ladder::add_set(database, lineup, call.actor.team);
  });
  call.send_json({{"id", set}}, 202);
}

void compare_versions(const Call& call) {
  const Json body = call.body();
  const int newer = own_version(call, int_field(body, "newer"));
  const int older = own_version(call, int_field(body, "older"));
  if (newer == older) {
    throw InputError("Choose two different versions.");
  }
  const std::int64_t id = call.database.transaction([&] {
    require_quota(call, "SELECT count(*) FROM comparisons WHERE team = ? AND time > ?",
                  read_settings(call.database).comparisons_per_day, "comparisons");
    return ladder::add_comparison(call.database, call.actor.team, newer, older);
  });
  call.send_json({{"id", id}}, 202);
}

}  // namespace

std::vector<Route> team_routes() {
  using enum Route::Access;
  return {{"GET team.html", anyone, show_own_page},
          {"GET api/me", anyone, show_own_page},
          {"POST api/submissions", team, upload, nullptr, Route::Kind::upload},
          {"GET api/me/matches", team, list_own_matches, "", Route::Kind::slow},
          {"GET api/submissions/#", signed_in, show_submission},
          {"GET api/submissions/#/source", signed_in, send_source, "", Route::Kind::slow},
          {"POST api/versions/#/activate", team, activate_version, "insist"},
          {"POST api/challenges", team, challenge, "opponent"},
          {"POST api/comparisons", team, compare_versions, "newer older"}};
}

}  // namespace agon::judge::contest
