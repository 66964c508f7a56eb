#include "judge/contest/accounts.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::contest {
namespace {

constexpr int kMaxUsers = 50'000;
constexpr int kMaxTeams = 10'000;
constexpr int kMaxSessionsOfUser = 20;
constexpr std::size_t kMinPasswordBytes = 8;
constexpr std::size_t kMaxPasswordBytes = 1000;

struct TokenRule {
  const char* name;
  std::int64_t days;
  int most;  ///< The most that one owner has. A further one replaces the oldest.
};

TokenRule rule_of(TokenKind kind) {
  constexpr std::array kRules{TokenRule{"session", kSessionDays, kMaxSessionsOfUser},
                              TokenRule{"api", 3650, 1}, TokenRule{"invitation", 90, 20},
                              TokenRule{"team key", 90, 20}};
  return kRules.at(static_cast<std::size_t>(kind));
}

std::optional<Actor> find_user(Database& database, const std::string& where, SqlValue value) {
  Statement row = database.prepare(
      "SELECT id, login, team, is_organiser FROM users WHERE NOT is_deleted AND " + where, {value});
  return row.step() ? std::optional(Actor{row.wide(0), std::string(row.text(1)),
                                          std::string(row.text(2)), row.integer(3) != 0})
                    : std::nullopt;
}

std::string checked_hash(const std::string& password) {
  if (password.size() < kMinPasswordBytes || password.size() > kMaxPasswordBytes) {
    throw InputError(
        fmt::format("a password has {} to {} characters", kMinPasswordBytes, kMaxPasswordBytes));
  }
  return hash_password(password);
}

void store_password(Database& database, std::int64_t user, const std::string& hash) {
  database.transaction([&] {
    const bool had_password =
        database.number("SELECT password != '' FROM users WHERE id = ?", {user}) != 0;
    database.run("UPDATE users SET password = ? WHERE id = ?", {hash, user});
    database.run("DELETE FROM tokens WHERE user = ?", {user});
    // Whoever had the old password may have made a key with which to join the team.
    database.run(
        "DELETE FROM tokens WHERE ? AND kind = 'team key' AND team = (SELECT team FROM users WHERE "
        "id = ?)",
        {had_password, user});
  });
}

}  // namespace

std::string issue_token(Database& database, TokenKind kind, const Actor& owner) {
  const TokenRule rule = rule_of(kind);
  const std::string token = random_token();
  const std::string team = owner.user > 0 ? "" : owner.team;
  database.transaction([&] {
    database.run("DELETE FROM tokens WHERE expires <= ?", {unix_now()});
    database.run(
        "INSERT INTO tokens VALUES (?,?,?,?,?)",
        {sha256_hex(token), rule.name, owner.user, team, unix_now() + rule.days * kDaySeconds});
    if (owner.is_signed_in()) {
      database.run(
          "DELETE FROM tokens WHERE rowid IN (SELECT rowid FROM tokens WHERE kind = ? AND user = ? "
          "AND team = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
          {rule.name, owner.user, team, rule.most});
    }
  });
  return token;
}

std::optional<Actor> holder_of(Database& database, TokenKind kind, const std::string& token) {
  const OrderedJson row =
      database.row("SELECT user, team FROM tokens WHERE hash = ? AND kind = ? AND expires > ?",
                   {sha256_hex(trim(token)), rule_of(kind).name, unix_now()});
  if (row.is_null()) {
    return std::nullopt;
  }
  return row["user"] == 0 ? Actor{.team = row["team"]}
                          : find_user(database, "id = ?", row["user"].get<std::int64_t>());
}

void revoke_token(Database& database, const std::string& token) {
  database.run("DELETE FROM tokens WHERE hash = ?", {sha256_hex(trim(token))});
}

void end_other_sessions(Database& database, const Actor& owner, const std::string& session) {
  database.run("DELETE FROM tokens WHERE kind = 'session' AND user = ? AND team = ? AND hash != ?",
               {owner.user, owner.user > 0 ? "" : owner.team, sha256_hex(session)});
}

std::int64_t add_user(Database& database, const Actor& user, const std::string& password_hash) {
  const std::string login = checked_name("login", user.login);
  return database.transaction([&] {
    if (find_user(database, "login = ?", login)) {
      throw Refusal(409, fmt::format("the login {} is taken. Choose another", excerpt(login)));
    }
    const std::int64_t id = database.insert("INSERT INTO users VALUES (NULL,?,?,?,'','','',0,0,0)",
                                            {login, password_hash, user.is_organiser});
    require_range("the number of users", id, 1, kMaxUsers);
    return id;
  });
}

Actor log_in(Database& database, const std::string& login, const std::string& password) {
  // An unknown login takes as long as a wrong password, so that nobody learns which logins exist.
  static const std::string dummy_hash = hash_password(random_token());
  const std::string hash =
      database.text("SELECT password FROM users WHERE login = ?", {trim(login)});
  const auto user = find_user(database, "login = ?", trim(login));
  if (!is_password(password, hash.empty() ? dummy_hash : hash) || !user) {
    throw Refusal(401, "The login or the password is wrong.");
  }
  return *user;
}

Actor join_contest(Database& database, const std::string& invitation, const std::string& login,
                   const std::string& password) {
  const auto invited = [&] {
    const std::optional<Actor> holder = holder_of(database, TokenKind::invitation, invitation);
    if (!holder && (!invitation.empty() || !read_settings(database).open_sign_up)) {
      throw Refusal(
          403, invitation.empty()
                   ? "You need an invitation to join. Ask the organiser."
                   : "This invitation is wrong, used or too old. Ask the organiser for another.");
    }
    if (holder && holder->user > 0 && !trim(login).empty() &&
        lower_case(trim(login)) != lower_case(holder->login)) {
      throw InputError(
          fmt::format("This invitation is for the login {}. Use that one.", holder->login));
    }
    return holder.value_or(Actor());
  };
  invited();
  const std::string hash = checked_hash(password);
  return database.transaction([&] {
    Actor user = invited();
    revoke_token(database, invitation);
    if (user.user > 0) {
      store_password(database, user.user, hash);
    } else {
      user.login = trim(login);
      user.user = add_user(database, user, hash);
    }
    return user;
  });
}

void set_password(Database& database, std::int64_t user, const std::string& password) {
  store_password(database, user, checked_hash(password));
}

Actor user_called(Database& database, const std::string& login) {
  const std::optional<Actor> user = find_user(database, "login = ?", trim(login));
  if (!user) {
    throw Refusal(404, fmt::format("there is no user with the login {}", excerpt(login)));
  }
  return *user;
}

std::string reset_password(Database& database, const std::string& login) {
  const Actor user = user_called(database, login);
  return database.transaction([&] {
    store_password(database, user.user, "");
    return issue_token(database, TokenKind::invitation, user);
  });
}

std::string free_team_name(Database& database, const std::string& name, const std::string& own) {
  const std::string team = checked_name("team's name", name);
  if (database.number(
          "SELECT count(*) FROM versions WHERE is_reference AND team = ? COLLATE NOCASE", {team}) +
          database.number("SELECT count(*) FROM teams WHERE name = ? AND name != ?", {team, own}) >
      0) {
    throw Refusal(409, fmt::format("the name {} is taken. Choose another", excerpt(team)));
  }
  return team;
}

std::string add_team(Database& database, const std::string& name) {
  return database.transaction([&] {
    const std::string team = free_team_name(database, name);
    database.run("INSERT INTO teams VALUES (?, 0)", {team});
    require_range("the number of teams", database.number("SELECT count(*) FROM teams"), 1,
                  kMaxTeams);
    return team;
  });
}

std::string find_team(Database& database, const std::string& name) {
  const std::string team = database.text("SELECT name FROM teams WHERE name = ?", {trim(name)});
  if (team.empty()) {
    throw Refusal(404, fmt::format("there is no team called {}", excerpt(name)));
  }
  return team;
}

void set_team(Database& database, const Actor& user, const std::string& team) {
  // A member who leaves may know a key with which to come back.
  database.run(
      "DELETE FROM tokens WHERE kind = 'team key' AND team != ? AND team = (SELECT team FROM users "
      "WHERE id = ?)",
      {team, user.user});
  database.run("UPDATE users SET team = ?, joined = 0 WHERE id = ?", {team, user.user});
}

void join_team(Database& database, const Actor& user, const std::string& team) {
  database.transaction([&] {
    if (database.number("SELECT count(*) FROM users WHERE team = ?", {team}) >=
        read_settings(database).team_size) {
      throw Refusal(409, fmt::format("the team {} is full", excerpt(team)));
    }
    // Only an organiser moves people, because a move carries one team's sources to another.
    if (database.number("SELECT team != '' FROM users WHERE id = ?", {user.user}) != 0) {
      throw Refusal(409, "You have a team already. An organiser can move you.");
    }
    if (settings_of_team(database, team).is_frozen()) {
      throw Refusal(403, "The deadline has passed, so the teams are frozen. Ask an organiser.");
    }
    set_team(database, user, team);
    database.run("UPDATE users SET joined = ? WHERE id = ?", {unix_now(), user.user});
  });
}

bool is_disqualified(Database& database, const std::string& team) {
  return database.number("SELECT is_disqualified FROM teams WHERE name = ?", {team}) != 0;
}

void require_not_disqualified(Database& database, const std::string& team) {
  if (is_disqualified(database, team)) {
    throw Refusal(403, "This team is disqualified.");
  }
}

}  // namespace agon::judge::contest
