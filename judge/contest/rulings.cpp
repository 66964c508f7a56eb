#include "judge/contest/accounts.hpp"
#include "judge/contest/choices.hpp"
#include "judge/contest/events.hpp"
#include "judge/contest/rulings.hpp"
#include "judge/view/web/contest_frame.hpp"

namespace agon::judge::contest {
namespace {

using tournament::Amendment;

std::string team_in(Database& database, const Json& body) {
  return find_team(database, string_field(body, "team"));
}
std::string reason_in(const Json& body) { return checked_reason(text_in(body, "why")); }

Ruled set_settings(const Ladder& /*ladder*/, Database& database, const Json& body) {
  Json changes = without_nulls(body);
  changes.erase("why");
  const Json before = settings_json(read_settings(database));
  change_settings(database, changes);
  const Json after = settings_json(read_settings(database));
  Ruled ruled{.undo = "settings", .undo_body = Json::object()};
  std::vector<std::string> parts;
  for (const auto& [key, value] : after.items()) {
    if (value != before[key]) {
      parts.push_back(fmt::format("{} from {} to {}", key, dump(before[key]), dump(value)));
      ruled.undo_body[key] = before[key];
    }
  }
  ruled.text = parts.empty() ? "" : "Changed " + join(parts);
  if (ruled.undo_body.contains("deadline")) {
    settle_all_versions(database);
  }
  return ruled;
}

Ruled set_rules(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const std::string& text = string_field(body, "text");
  if (text.find('\0') != std::string::npos || text.find("\uFFFD") != std::string::npos) {
    throw InputError("The rules must be plain text or Markdown. Save the file as text in UTF-8.");
  }
  Ruled ruled{
      .text = "Changed the rules", .undo = "rules", .undo_body = {{"text", read_rules(database)}}};
  write_rules(database, text);
  return ruled;
}

/// With an `id`, it changes that announcement. An empty text then withdraws it.
Ruled post_announcement(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const std::string& typed = string_field(body, "text");
  if (!has_field(body, "id")) {
    announce(database, checked_reason(typed));
    return {
        .text = "Made an announcement",
        .undo = "announcements",
        .undo_body = {{"id", database.number("SELECT max(id) FROM announcements")}, {"text", ""}}};
  }
  const int id = int_field(body, "id");
  const OrderedJson old = database.row("SELECT text FROM announcements WHERE id = ?", {id});
  if (old.is_null()) {
    throw Refusal(404, "There is no such announcement.");
  }
  const std::string text = trim(typed).empty() ? "" : checked_reason(typed);
  database.run("UPDATE announcements SET text = ?1, is_public = ?1 != '' WHERE id = ?2",
               {text, id});
  return {.text = text.empty() ? "Withdrew an announcement" : "Edited an announcement",
          .undo = "announcements",
          .undo_body = {{"id", id}, {"text", old["text"]}}};
}

Ruled rename_team(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const std::string old = team_in(database, body);
  const std::string name = free_team_name(database, string_field(body, "name"), old);
  database.run("UPDATE versions SET name = ?2 || substr(name, length(?1) + 1) WHERE team = ?1",
               {old, name});
  for (const OrderedJson& row :
       database.rows("SELECT id, text FROM announcements WHERE team = ?", {old})) {
    database.run("UPDATE announcements SET text = ? WHERE id = ?",
                 {web::with_new_name(row["text"], old, name), row["id"].get<int>()});
  }
  database.run("UPDATE teams SET name = ?2 WHERE name = ?1", {old, name});
  database.run("UPDATE sets SET challenger = ?2 WHERE challenger = ?1 AND challenger != ''",
               {old, name});
  for (const char* table : {"allowances", "announcements", "choices", "comparisons", "entrants",
                            "members", "submissions", "tokens", "users", "versions"}) {
    database.run(fmt::format("UPDATE {} SET team = ?2 WHERE team = ?1", table), {old, name});
  }
  for (Event& event : read_events(database)) {
    if (event.settings.contains("agents")) {
      const auto is_old = [&](const std::string& each) {
        return lower_case(trim(each)) == lower_case(old);
      };
      std::ranges::replace_if(event.settings["agents"], is_old, name);
      database.run("UPDATE events SET settings = ? WHERE id = ?", {dump(event.settings), event.id});
    }
  }
  // Earlier rulings can still be undone.
  database.run(
      "UPDATE rulings SET undo = json_set(undo, '$.body.team', ?2) WHERE json_extract(undo, "
      "'$.body.team') = ?1",
      {old, name});
  ladder::revise(database);
  return {.text = fmt::format("Renamed the team {} to {}", old, name),
          .undo = "rename",
          .undo_body = {{"team", name}, {"name", old}}};
}

Ruled move_user(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const Actor user = user_called(database, string_field(body, "login"));
  if (!body.contains("team")) {
    throw InputError(R"(give "team": a team's name, or null for none)");
  }
  const std::string team = body["team"].is_null() ? "" : team_in(database, body);
  const bool in_grades = field_or(body, "in_grades", bool_field, false);
  set_team(database, user, team);
  if (in_grades) {
    database.run("INSERT OR REPLACE INTO members SELECT id, ?, ? FROM events WHERE edition > 0",
                 {user.user, team});
  }
  return {.text = team.empty() ? fmt::format("Took {} out of the team {}", user.login, user.team)
                               : fmt::format("Moved {} to the team {}", user.login, team),
          .undo = "move",
          .undo_body = {{"login", user.login},
                        {"team", user.team.empty() ? Json() : Json(user.team)},
                        {"in_grades", in_grades}}};
}

void require_other_organiser(Database& database, const Actor& user) {
  if (user.is_organiser &&
      database.number("SELECT count(*) FROM users WHERE is_organiser AND NOT is_deleted") == 1) {
    throw Refusal(409, "This is the last organiser. Make someone else an organiser first.");
  }
}

template <bool IsOrganiser>
Ruled set_role(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const Actor user = user_called(database, string_field(body, "login"));
  if (!IsOrganiser) {
    require_other_organiser(database, user);
  }
  database.run("UPDATE users SET is_organiser = ? WHERE id = ?", {IsOrganiser, user.user});
  return {.text = fmt::format(fmt::runtime(IsOrganiser ? "Made {} an organiser"
                                                       : "Took the organiser's rights from {}"),
                              user.login),
          .undo = user.is_organiser ? "promote" : "demote",
          .undo_body = {{"login", user.login}}};
}

/// The row stays, under a login that nobody can type, so that this can be undone.
Ruled delete_user(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const Actor user = user_called(database, string_field(body, "login"));
  require_other_organiser(database, user);
  set_team(database, user, "");
  database.run("DELETE FROM tokens WHERE user = ?", {user.user});
  database.run("UPDATE users SET is_deleted = 1, login = char(10) || id WHERE id = ?", {user.user});
  return {.text = "Deleted the account " + user.login,
          .undo = "restore-user",
          .undo_body = {{"id", user.user}, {"login", user.login}, {"team", user.team}}};
}

Ruled restore_user(const Ladder& /*ladder*/, Database& database, const Json& body) {
  const std::string login = checked_name("login", string_field(body, "login"));
  const std::string team = string_field(body, "team").empty() ? "" : team_in(database, body);
  if (database.run("UPDATE OR IGNORE users SET is_deleted = 0, login = ?, team = ?, joined = 0 "
                   "WHERE id = ? AND is_deleted",
                   {login, team, int_field(body, "id")}) == 0) {
    throw Refusal(
        409,
        fmt::format("That account is not deleted, or someone else now has the login {}.", login));
  }
  return {.text = "Restored the account " + login,
          .undo = "delete-user",
          .undo_body = {{"login", login}}};
}

Ruled give_allowance(const Ladder& /*ladder*/, Database& database, const Json& body) {
  constexpr int kMost = 1'000'000;
  const std::string team = team_in(database, body);
  database.run("INSERT OR IGNORE INTO allowances VALUES (?,0,0,0)", {team});
  const Json old = database.row("SELECT * FROM allowances WHERE team = ?", {team});
  std::vector<int> amounts;
  for (const char* key : {"hours", "uploads", "mb"}) {
    require_range(key, amounts.emplace_back(field_or(body, key, int_field, int_field(old, key))), 0,
                  kMost);
  }
  database.run("REPLACE INTO allowances VALUES (?,?,?,?)",
               {team, amounts[0], amounts[1], amounts[2]});
  check_for_season(database, team);
  return {.text = fmt::format("Gave {} {} more hours, {} more uploads a day and {} MiB more", team,
                              amounts[0], amounts[1], amounts[2]),
          .undo = "allowance",
          .undo_body = old};
}

template <bool IsDisqualified>
Ruled set_standing(const Ladder& ladder, Database& database, const Json& body) {
  const std::string team = team_in(database, body);
  const std::string why = reason_in(body);
  if (database.run(
          "UPDATE teams SET is_disqualified = ?1 WHERE name = ?2 AND is_disqualified != ?1",
          {IsDisqualified, team}) == 0) {
    throw Refusal(409, IsDisqualified ? "This team is disqualified already."
                                      : "This team is not disqualified.");
  }
  check_for_season(database, team);
  std::vector<std::string> missed;
  for (const Event& event : read_events(database, "edition > 0")) {
    const Amendment::Kind kind =
        IsDisqualified ? Amendment::Kind::disqualify : Amendment::Kind::reinstate;
    if (!amend_event(ladder, database, event, {.kind = kind, .why = why, .agent = team}) &&
        !IsDisqualified) {
      missed.push_back(event.name);
    }
  }
  const std::string text = team + (IsDisqualified ? " is disqualified, and its games are struck out"
                                                  : " is reinstated, and its games count again");
  announce(database, fmt::format("{}. Reason: {}", text, why), team);
  const std::string note =
      fmt::format("It is no entrant of {}. To let it in, play that event again.", join(missed));
  return {.text = text,
          .undo = IsDisqualified ? "reinstate" : "disqualify",
          .undo_body = {{"team", team}},
          .answer = {{"note", missed.empty() ? "" : note}}};
}

/// Plays again, or strikes out, the set of one match or every set of a team's playing version.
Ruled rejudge(const Ladder& ladder, Database& database, const Json& body) {
  const std::string why = reason_in(body);
  const bool plays_again = !field_or(body, "void", bool_field, false);
  const bool is_match = has_field(body, "match");
  const std::string what =
      is_match ? std::string(trim(string_field(body, "match"))) : team_in(database, body);
  const std::int64_t first = ladder::read_edition(database, ladder.edition()).sets_of_season.first;
  std::vector<std::int64_t> sets;
  for (const OrderedJson& set :
       is_match ? database.rows("SELECT id FROM sets WHERE id = ?",
                                {ladder::MatchId::parse(what).value_or(ladder::MatchId()).set})
                : database.rows("SELECT DISTINCT set_id AS id FROM versions JOIN seats ON version "
                                "= versions.id WHERE team = ? AND state = 'active'",
                                {what})) {
    if (set["id"] >= first && ladder::void_set(database, set["id"], plays_again)) {
      sets.push_back(set["id"]);
    }
  }
  if (sets.empty()) {
    throw Refusal(
        404, fmt::format("No games of {} count in this season. A match is named as in s0000012-g0.",
                         excerpt(what)));
  }
  const std::string text =
      fmt::format("{} games of {} on the ladder are {}", sets.size() * ladder.set_size(), what,
                  plays_again ? "played again" : "void");
  announce(database, fmt::format("{}. Reason: {}", text, why), is_match ? "" : what);
  const char* note =
      find_event(database, "edition > 0")
          ? "This changes only the ladder. To change an event's games, amend that event."
          : "";
  return {.text = text,
          .undo = "restore-sets",
          .undo_body = {{"sets", sets}},
          .answer = {{"sets", sets.size()}, {"note", note}}};
}

Ruled restore_sets(const Ladder& ladder, Database& database, const Json& body) {
  const std::string why = reason_in(body);
  const std::vector<int> sets = ints_field(body, "sets");
  for (const int set : sets) {
    ladder::restore_set(database, set);
  }
  const std::string text =
      fmt::format("{} games on the ladder count again", sets.size() * ladder.set_size());
  announce(database, fmt::format("{}. Reason: {}", text, why));
  return {.text = text};
}

}  // namespace

std::string checked_reason(std::string_view typed) {
  constexpr std::size_t kMaxBytes = 4000;
  if (trim(typed).empty() || typed.size() > kMaxBytes) {
    throw InputError("give a reason or a text, of at most 1,000 characters");
  }
  return std::string(trim(typed));
}

void record_ruling(Database& database, const std::string& who, const Ruled& ruled) {
  const Json undo =
      ruled.undo.empty() ? Json() : Json{{"name", ruled.undo}, {"body", ruled.undo_body}};
  database.run("INSERT INTO rulings VALUES (NULL,?,?,?,?,?)",
               {unix_now(), who, ruled.text, ruled.why, dump(undo)});
}

const std::vector<Ruling>& rulings() {
  static const std::vector<Ruling> all{{"settings", nullptr, set_settings},
                                       {"rules", "text", set_rules},
                                       {"announcements", "id text", post_announcement},
                                       {"rename", "team name", rename_team},
                                       {"move", "login team in_grades", move_user},
                                       {"promote", "login", set_role<true>},
                                       {"demote", "login", set_role<false>},
                                       {"delete-user", "login", delete_user},
                                       {"restore-user", "id login team", restore_user},
                                       {"allowance", "team hours uploads mb", give_allowance},
                                       {"disqualify", "team", set_standing<true>},
                                       {"reinstate", "team", set_standing<false>},
                                       {"rejudge", "team match void", rejudge},
                                       {"restore-sets", "sets", restore_sets}};
  return all;
}

OrderedJson make_ruling(const Ladder& ladder, Database& database, const std::string& who,
                        std::string_view name, const Json& body) {
  const auto ruling =
      std::ranges::find_if(rulings(), [&](const Ruling& each) { return each.name == name; });
  if (ruling == rulings().end()) {
    throw InputError(fmt::format("there is no ruling {}", excerpt(name)));
  }
  if (ruling->keys != nullptr) {
    require_known_keys(body, fmt::format("{} why", ruling->keys));
  }
  return database.transaction([&] {
    Ruled ruled = ruling->apply(ladder, database, body);
    ruled.why = trim(text_in(body, "why")).empty() ? "" : reason_in(body);
    if (!ruled.text.empty()) {
      record_ruling(database, who, ruled);
    }
    return ruled.answer;
  });
}

OrderedJson undo_ruling(const Ladder& ladder, Database& database, const std::string& who,
                        std::int64_t id, const std::string& why) {
  return database.transaction([&] {
    const std::string text =
        database.text("SELECT undo FROM rulings WHERE id = ? AND undo != 'null'", {id});
    if (text.empty()) {
      throw Refusal(409, "That has been undone already, or cannot be undone.");
    }
    Json undo = parse_json(text);
    undo["body"]["why"] = why;
    database.run("UPDATE rulings SET undo = 'null' WHERE id = ?", {id});
    return make_ruling(ladder, database, who, string_field(undo, "name"), undo["body"]);
  });
}

}  // namespace agon::judge::contest
