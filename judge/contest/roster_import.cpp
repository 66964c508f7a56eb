#include "judge/contest/roster_import.hpp"
#include "judge/platform/csv.hpp"
#include "judge/view/web/http.hpp"

namespace agon::judge::contest {
namespace {

struct RolledBack : std::exception {};

/// Nothing if the row is skipped.
std::optional<Actor> list_student(Database& database, const Student& student,
                                  RosterImport& import) {
  const std::string login = checked_name("login", student.id);
  const OrderedJson old =
      database.row("SELECT is_listed, name, class FROM users WHERE login = ?", {login});
  if (old.is_null()) {
    add_user(database, {.login = login}, "");
    import.changes.push_back(fmt::format("Add {}", trim(login + ' ' + student.name)));
  } else if (old["is_listed"] == 0) {
    import.skipped.push_back(
        fmt::format("Someone has signed up as {} already. If that is this student, move them to "
                    "their team by hand. If not, delete that account and import again",
                    login));
    return std::nullopt;
  } else if ((!student.name.empty() && old["name"] != student.name) ||
             (!student.group.empty() && old["class"] != student.group)) {
    import.changes.push_back(fmt::format("Change the name or the group of {}", login));
  }
  database.run(
      "UPDATE users SET is_listed = 1, name = coalesce(nullif(?, ''), name), class = "
      "coalesce(nullif(?, ''), class) WHERE login = ?",
      {student.name, student.group, login});
  Actor user = user_called(database, login);
  const std::string wanted =
      student.submission.empty() ? user.team : checked_name("team's name", student.submission);
  if (lower_case(wanted) != lower_case(user.team)) {
    const bool exists = database.number("SELECT count(*) FROM teams WHERE name = ?", {wanted}) > 0;
    import.changes.push_back(fmt::format("Move {}{} to the {}team {}", login,
                                         user.team.empty() ? "" : " from " + user.team,
                                         exists ? "" : "new ", wanted));
    user.team = (exists ? find_team : add_team)(database, wanted);
    set_team(database, user, user.team);
  }
  return user;
}

std::string invitation_line(Database& database, const Student& student, const Actor& user,
                            const std::string& address) {
  const bool has_joined =
      database.number("SELECT password != '' FROM users WHERE id = ?", {user.user}) != 0;
  const std::string code = has_joined ? "" : issue_token(database, TokenKind::invitation, user);
  const std::string link = has_joined ? ""
                                      : fmt::format("{}team.html#invitation={}&login={}", address,
                                                    code, web::percent_encoded(user.login));
  return join({csv_label(student.id), csv_label(student.name), csv_label(student.group),
               csv_label(user.team), csv_label(code), csv_label(link)},
              ",") +
         "\r\n";
}

}  // namespace

RosterImport import_roster(Database& database, const std::vector<Student>& students,
                           const std::string& address, bool is_preview) {
  RosterImport import;
  std::string text = "id,name,group,team,invitation,link\r\n";
  try {
    database.transaction([&] {
      std::set<std::string> teams;
      for (const Student& student : students) {
        if (const std::optional<Actor> user = list_student(database, student, import)) {
          text += invitation_line(database, student, *user, address);
          teams.insert(student.submission.empty() ? "" : user->team);
        }
      }
      const std::int64_t most = read_settings(database).team_size;
      for (const std::string& team : teams) {
        if (!team.empty() &&
            database.number("SELECT count(*) FROM users WHERE team = ?", {team}) > most) {
          throw Refusal(409, fmt::format("the team {} would have over {} members. Mend the roster, "
                                         "or allow larger teams",
                                         excerpt(team), most));
        }
      }
      if (is_preview) {
        throw RolledBack();
      }
    });
  } catch (const RolledBack&) {
    return import;
  }
  import.csv = marked_for_excel(std::move(text));
  return import;
}

}  // namespace agon::judge::contest
