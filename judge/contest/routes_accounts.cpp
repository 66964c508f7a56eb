#include "judge/contest/server.hpp"

namespace agon::judge::contest {
namespace {

/// Answers with a cookie for `actor`, or one that signs the browser out.
void send_session(const Call& call, const std::optional<Actor>& actor) {
  revoke_token(call.database, call.request.cookie(kSessionCookie));
  const std::string cookie =
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", kSessionCookie,
                  actor ? issue_token(call.database, TokenKind::session, *actor) : "",
                  actor ? kSessionDays * kDaySeconds : 0, call.is_secure() ? "; Secure" : "");
  call.reply({200, "{}", "application/json", {{"Set-Cookie", cookie}}});
}

/// Checks a password, within the limits on attempts.
Actor checked_log_in(const Call& call, const std::string& login, const std::string& password) {
  Server::Limits& limits = call.server.limits;
  const std::string name = lower_case(trim(login));
  // The address goes first, so that a client which is refused adds nothing to the other counts.
  const std::array attempts{std::pair{&limits.attempts_by_address, call.client()},
                            std::pair{&limits.log_ins_by_login, call.client() + ' ' + name},
                            std::pair{&limits.log_ins_anywhere, name}};
  for (const auto& [limit, key] : attempts) {
    limit->count(key);
  }
  Actor actor = log_in(call.database, login, password);
  for (const auto& [limit, key] : attempts) {
    limit->forgive(key);
  }
  return actor;
}

void sign_in(const Call& call) {
  const Json body = call.body();
  if (!has_field(body, "token")) {
    send_session(call,
                 checked_log_in(call, string_field(body, "login"), string_field(body, "password")));
  } else if (const auto holder =
                 holder_of(call.database, TokenKind::api, string_field(body, "token"))) {
    send_session(call, holder);
  } else {
    throw Refusal(401, "This token is wrong, or has been replaced.");
  }
}

void sign_up(const Call& call) {
  const Json body = call.body();
  call.server.limits.attempts_by_address.count(call.client());
  // People paste the whole link as well.
  const std::string typed(trim(text_in(body, "invitation")));
  const std::size_t mark = typed.find('#');
  const web::HttpRequest link{.query = typed.substr(mark + 1)};
  const std::string code = mark == std::string::npos ? typed : link.parameter("invitation");
  const Actor user =
      join_contest(call.database, code, text_in(body, "login"), text_in(body, "password"));
  if (!typed.empty()) {
    call.server.limits.attempts_by_address.forgive(call.client());
  }
  send_session(call, user);
}

void show_session(const Call& call) {
  call.send_json(
      {{"signed_in", call.actor.is_signed_in()}, {"is_organiser", call.actor.is_organiser}});
}

void sign_out(const Call& call) { send_session(call, std::nullopt); }

void change_password(const Call& call) {
  const Json body = call.body();
  checked_log_in(call, call.actor.login, string_field(body, "old"));
  set_password(call.database, call.actor.user, string_field(body, "password"));
  send_session(call, call.actor);
}

void make_token(const Call& call) {
  // Whoever had the old token may have signed in with it.
  end_other_sessions(call.database, call.actor, call.request.cookie(kSessionCookie));
  call.send_json({{"token", issue_token(call.database, TokenKind::api, call.actor)}});
}

void form_team(const Call& call) {
  std::string team;
  call.database.transaction([&] {
    join_team(call.database, call.actor,
              team = add_team(call.database, string_field(call.body(), "name")));
  });
  call.send_json({{"team", team}});
}

void enter_team(const Call& call) {
  const std::optional<Actor> holder =
      holder_of(call.database, TokenKind::team_key, string_field(call.body(), "key"));
  if (!holder) {
    throw Refusal(403, "This key is wrong, or too old. Ask a member of the team for a new one.");
  }
  join_team(call.database, call.actor, holder->team);
  call.send_json({{"team", holder->team}});
}

void make_team_key(const Call& call) {
  call.send_json(
      {{"key", issue_token(call.database, TokenKind::team_key, {.team = call.actor.team})}});
}

}  // namespace

std::vector<Route> account_routes() {
  using enum Route::Access;
  return {{"POST api/sign-in", anyone, sign_in, "login password token", Route::Kind::password},
          {"POST api/sign-up", anyone, sign_up, "invitation login password", Route::Kind::password},
          {"GET api/session", anyone, show_session},
          {"POST api/sign-out", anyone, sign_out},
          {"POST api/password", user, change_password, "old password", Route::Kind::password},
          {"POST api/token", signed_in, make_token},
          {"POST api/teams", user, form_team, "name"},
          {"POST api/teams/join", user, enter_team, "key"},
          {"POST api/teams/key", team, make_team_key}};
}

}  // namespace agon::judge::contest
