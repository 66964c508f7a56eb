#include "judge/contest/finals.hpp"
#include "judge/contest/server.hpp"
#include "judge/event/tournament/stages.hpp"

namespace agon::judge::contest {
namespace {

constexpr int kShownRows = 50;
constexpr std::size_t kMaxAnnouncementBytes = 2000;

/// Adds the action to the organisers' private log, and sends the answer.
void log_and_reply(const Call& call, const std::string& action,
                   const OrderedJson& answer = OrderedJson::object()) {
  announce(call.database, fmt::format("{}: {}", call.actor.login, action), /*is_public=*/false);
  call.send_json(answer);
}

std::string required_text(const Json& body, const char* key) {
  const std::string text(trim(string_field(body, key)));
  if (text.empty() || text.size() > kMaxAnnouncementBytes) {
    throw InputError(fmt::format("\"{}\" must have 1 to {} bytes", key, kMaxAnnouncementBytes));
  }
  return text;
}

void show_organiser_page(const Call& call) {
  Database& database = call.database;
  const auto [done, total] = call.server.host().finals_progress();
  const bool exists = has_finals(call.ladder());
  call.send_page(
      "organiser",
      {{"settings", settings_json(read_settings(database))},
       {"teams", database.rows("SELECT name, is_disqualified, (SELECT group_concat(login, ', ') "
                               "FROM users WHERE team = teams.name COLLATE BINARY) AS members, "
                               "(SELECT name FROM versions WHERE team = teams.name COLLATE BINARY "
                               "AND state = 'active') AS playing FROM teams ORDER BY name")},
       {"users", database.number("SELECT count(*) FROM users")},
       {"submissions", database.rows("SELECT id, team, filename, received, status, substr(detail, "
                                     "1, 200) AS detail FROM submissions ORDER BY id DESC LIMIT ?",
                                     {kShownRows})},
       {"queue", database.row("SELECT (SELECT count(*) FROM submissions WHERE status IN ('queued', "
                              "'checking')) AS submissions, "
                              "(SELECT count(*) FROM sets WHERE state = 'open') AS sets, (SELECT "
                              "count(*) FROM comparisons WHERE is_open) AS comparisons")},
       {"faults",
        database.rows("SELECT id, time, text FROM faults ORDER BY id DESC LIMIT ?", {kShownRows})},
       {"deeds",
        database.rows(
            "SELECT id, time, text FROM announcements WHERE NOT is_public ORDER BY id DESC LIMIT ?",
            {kShownRows})},
       {"finals",
        {{"exists", exists},
         {"is_ordered", are_finals_ordered(database)},
         {"done", done},
         {"total", total},
         {"is_finished",
          exists && tournament::was_finished(tournament::Folder(finals_folder(call.ladder())))}}}},
      "api/organiser");
}

void list_routes(const Call& call) {
  call.send_json(json_list(call.server.routes(), [](const Route& route) { return route.pattern; }));
}

void set_settings(const Call& call) {
  const Json changes = call.body();
  if (has_field(changes, "deadline") && has_finals(call.ladder()) &&
      changes["deadline"] != read_settings(call.database).deadline) {
    throw Refusal(409, "The finals have begun, so the deadline stays.");
  }
  change_settings(call.database, changes);
  log_and_reply(call, "set " + dump(changes));
}

void set_rules(const Call& call) {
  write_rules(call.database, string_field(call.body(), "text"));
  log_and_reply(call, "changed the rules");
}

void post_announcement(const Call& call) {
  announce(call.database, required_text(call.body(), "text"));
  call.send_json(OrderedJson::object());
}

void invite(const Call& call) {
  log_and_reply(call, "made an invitation",
                {{"invitation", issue_token(call.database, TokenKind::invitation, {})}});
}

void upload_roster(const Call& call) {
  const auto file = call.body_file();
  std::vector<Student> students;
  try {
    students = read_roster(*file, call.request.text("encoding"));
  } catch (const InputError& error) {
    const std::string_view text = error.what();
    throw InputError(text.starts_with(file->native())
                         ? fmt::format("The roster{}", text.substr(file->native().size()))
                         : std::string(text));
  }
  log_and_reply(call, fmt::format("imported a roster of {}", students.size()),
                {{"csv", import_roster(call.database, students)}});
}

void reset_user(const Call& call) {
  const std::string login = required_text(call.body(), "login");
  log_and_reply(call, "reset the password of " + login,
                {{"invitation", reset_password(call.database, login)}});
}

void promote(const Call& call) {
  const std::string login = required_text(call.body(), "login");
  if (call.database.run("UPDATE users SET is_organiser = 1 WHERE login = ?", {login}) == 0) {
    throw Refusal(404, fmt::format("there is no user with the login {}", excerpt(login)));
  }
  log_and_reply(call, fmt::format("made {} an organiser", login));
}

void disqualify_team(const Call& call) {
  const Json body = call.body();
  const std::string team = find_team(call.database, string_field(body, "team"));
  disqualify(call.ladder(), call.database, team, required_text(body, "why"));
  log_and_reply(call, "disqualified " + team);
}

/// Plays again, or strikes out, the set of one match or every set of a team's playing version.
void rejudge(const Call& call) {
  const Json body = call.body();
  const std::string why = required_text(body, "why");
  const bool plays_again = !field_or(body, "void", bool_field, false);
  const std::string what = required_text(body, has_field(body, "match") ? "match" : "team");
  const OrderedJson sets =
      has_field(body, "match")
          ? call.database.rows("SELECT id FROM sets WHERE id = ?",
                               {ladder::MatchId::parse(what).value_or(ladder::MatchId()).set})
          : call.database.rows(
                "SELECT DISTINCT set_id AS id FROM versions JOIN seats ON version = versions.id "
                "WHERE team = ? AND state = 'active'",
                {find_team(call.database, what)});
  int count = 0;
  call.database.transaction([&] {
    for (const OrderedJson& set : sets) {
      count += ladder::void_set(call.database, set["id"], plays_again) ? 1 : 0;
    }
    if (count == 0) {
      throw Refusal(404, fmt::format("No games of {} count. A match is named as in s0000012-g0.",
                                     excerpt(what)));
    }
    announce(call.database,
             fmt::format("{} games of {} are {}. Reason: {}", count * call.ladder().set_size(),
                         what, plays_again ? "played again" : "void", why));
  });
  log_and_reply(call, "rejudged " + what, {{"sets", count}});
}

void check_again(const Call& call) {
  if (call.database.run(
          "UPDATE submissions SET status = 'queued', attempts = 0, detail = '' WHERE id = ? AND "
          "status = 'rejected'",
          {call.number}) == 0) {
    throw Refusal(404, "There is no such rejected submission.");
  }
  log_and_reply(call, fmt::format("had submission {} checked again", call.number));
}

void start_finals(const Call& call) {
  order_finals(call.ladder(), call.database, call.body());
  log_and_reply(call, "started the finals");
}

void send_grades(const Call& call) {
  call.send_file(grades_csv(call.ladder(), call.database, *call.server.host().standings().now()),
                 "grades.csv");
}

/// A browser that is not an organiser's is sent to sign in.
void show_organiser_page_or_sign_in(const Call& call) {
  if (call.actor.is_organiser) {
    show_organiser_page(call);
  } else {
    call.reply({.status = 303, .headers = {{"Location", "team.html"}}});
  }
}

}  // namespace

std::vector<Route> organiser_routes() {
  using enum Route::Access;
  constexpr Route::Kind kSlow = Route::Kind::slow;
  return {{"GET organiser.html", anyone, show_organiser_page_or_sign_in},
          {"GET api/organiser", organiser, show_organiser_page},
          {"GET api/organiser/routes", organiser, list_routes},
          {"GET api/organiser/grades.csv", organiser, send_grades, kSlow},
          {"POST api/organiser/settings", organiser, set_settings},
          {"POST api/organiser/rules", organiser, set_rules},
          {"POST api/organiser/announcements", organiser, post_announcement},
          {"POST api/organiser/invitations", organiser, invite},
          {"POST api/organiser/roster", organiser, upload_roster, kSlow},
          {"POST api/organiser/reset-password", organiser, reset_user},
          {"POST api/organiser/promote", organiser, promote},
          {"POST api/organiser/disqualify", organiser, disqualify_team, kSlow},
          {"POST api/organiser/rejudge", organiser, rejudge, kSlow},
          {"POST api/organiser/submissions/#/check", organiser, check_again},
          {"POST api/organiser/finals", organiser, start_finals, kSlow}};
}

}  // namespace agon::judge::contest
