// Users, teams and tokens.
#pragma once

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {

/// Who makes a request. A team's token has a team and no user; a visitor has neither.
struct Actor {
  std::int64_t user = 0;
  std::string login;
  std::string team;
  bool is_organiser = false;

  [[nodiscard]] bool is_signed_in() const { return user > 0 || !team.empty(); }
};

inline constexpr std::int64_t kSessionDays = 7;

enum class TokenKind : std::uint8_t {
  session,     ///< In a browser's cookie, for kSessionDays.
  api,         ///< For scripts and `agon submit`, until another replaces it.
  invitation,  ///< Used once. With a user, it sets that user's password; else it makes a new user.
  team_key,    ///< Lets users join the team, until a member leaves or changes a password.
};

/// Makes a token for the user of `owner`, or else for its team. Only its hash is stored.
std::string issue_token(Database& database, TokenKind kind, const Actor& owner);
/// Whom the token stands for; nothing if it is unknown or has expired.
std::optional<Actor> holder_of(Database& database, TokenKind kind, const std::string& token);
void revoke_token(Database& database, const std::string& token);
void end_other_sessions(Database& database, const Actor& owner, const std::string& session);

/// Returns the user's id. An empty `password_hash` matches no password. Throws InputError if the
/// login is taken.
std::int64_t add_user(Database& database, const Actor& user, const std::string& password_hash);

// These three hash a password, which is slow. They throw InputError.

Actor log_in(Database& database, const std::string& login, const std::string& password);
/// Sets the password of the user that the invitation is for, or makes a new user. With no
/// invitation, it needs open sign-up.
Actor join_contest(Database& database, const std::string& invitation, const std::string& login,
                   const std::string& password);
/// Also ends the user's sessions, API token and invitation, and the key of the user's team.
void set_password(Database& database, std::int64_t user, const std::string& password);

/// Throws a Refusal if there is no such user.
Actor user_called(Database& database, const std::string& login);

/// Ends the user's sessions, tokens and password. Returns an invitation with which to set a new
/// one.
std::string reset_password(Database& database, const std::string& login);

/// The name as it would be stored. Throws InputError if another team than `own` has it.
std::string free_team_name(Database& database, const std::string& name,
                           const std::string& own = "");
/// Returns the name as it is stored. Throws InputError if it is taken.
std::string add_team(Database& database, const std::string& name);
/// The name as it is stored. Throws a Refusal if there is no such team.
std::string find_team(Database& database, const std::string& name);
/// An organiser's move, which holds for every event that is not yet frozen. An empty `team` is
/// none.
void set_team(Database& database, const Actor& user, const std::string& team);
/// Throws InputError if the user has a team already, or the team is full or frozen.
void join_team(Database& database, const Actor& user, const std::string& team);
bool is_disqualified(Database& database, const std::string& team);
void require_not_disqualified(Database& database, const std::string& team);

}  // namespace agon::judge::contest
