#include "judge/contest/roster_import.hpp"
#include "judge/contest/rulings.hpp"
#include "judge/contest/server.hpp"
#include "judge/contest/update.hpp"
#include "judge/match/maps.hpp"
#include "judge/match/settings.hpp"
#include "judge/store/agent_spec.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::contest {
namespace {

void list_routes(const Call& call) {
  call.send_json(json_list(call.server.routes, &Route::pattern));
}

void rule(const Call& call) {
  const std::string& path = call.request.path;
  call.send_json(make_ruling(call.ladder(), call.database, call.actor.login,
                             path.substr(path.rfind('/') + 1), call.body()));
}

void undo(const Call& call) {
  const Json body = call.body();
  call.send_json(undo_ruling(call.ladder(), call.database, call.actor.login, int_field(body, "id"),
                             checked_reason(text_in(body, "why"))));
}

void invite(const Call& call) {
  call.record("Made an invitation");
  call.send_json({{"invitation", issue_token(call.database, TokenKind::invitation, {})}});
}

void upload_roster(const Call& call) {
  const auto file = call.body_file();
  std::vector<Student> students;
  try {
    students = read_roster(*file, call.request.parameter("encoding"));
  } catch (const InputError& error) {
    throw InputError(
        boost::replace_first_copy(std::string(error.what()), file->string(), "The roster"));
  }
  const bool is_preview = !call.request.parameter("preview").empty();
  std::string address = call.request.parameter("address");
  if (address.empty()) {
    address = fmt::format("http{}://{}/", call.is_secure() ? "s" : "", call.request.header("host"));
  }
  const RosterImport import = import_roster(call.database, students, address, is_preview);
  if (!is_preview) {
    call.record(fmt::format("Imported a roster of {}, with {} changes", students.size(),
                            import.changes.size()));
  }
  const auto count = [&](std::string Student::* column) {
    return std::ranges::count_if(students,
                                 [&](const Student& each) { return !(each.*column).empty(); });
  };
  call.send_json({{"read",
                   {{"ids", students.size()},
                    {"names", count(&Student::name)},
                    {"groups", count(&Student::group)},
                    {"teams", count(&Student::submission)}}},
                  {"changes", import.changes},
                  {"skipped", import.skipped},
                  {"csv", import.csv}});
}

void reset_user(const Call& call) {
  const std::string login = user_called(call.database, string_field(call.body(), "login")).login;
  call.record("Reset the password of " + login);
  call.send_json({{"invitation", reset_password(call.database, login)}});
}

void check_again(const Call& call) {
  if (call.database.run("UPDATE submissions SET status = 'queued', attempts = 0, detail = '' WHERE "
                        "id = ? AND status = 'rejected'",
                        {call.number}) == 0) {
    throw Refusal(404, "There is no such rejected submission.");
  }
  call.record(fmt::format("Had upload {} checked again", call.number));
  call.send_json();
}

void upload_game(const Call& call) {
  require_disk_space(call.ladder());
  const auto file = call.body_file();
  try {
    call.send_json({{"game", store_uploaded_game(call.ladder(), *file)}});
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("Send a zip of the game's folder, with its game.toml. {}", error.what()));
  }
}

void update(const Call& call) {
  const Json body = without_nulls(call.body());
  const Ladder& ladder = call.ladder();
  Update update{.settings = body.contains("game")
                                ? with_game(ladder.settings(),
                                            game_for_update(ladder, string_field(body, "game")))
                                : ladder.settings(),
                .seats = field_or(body, "seats", int_field, 0),
                .references = field_or(body, "references", strings_field, Command()),
                .keeps_ratings = field_or(body, "keep_ratings", bool_field, false),
                .who = call.actor.login,
                .why = text_in(body, "why")};
  MatchSettings& settings = update.settings;
  apply_given(limits_table(settings.limits), body);
  Assignments options = to_assignments(body.value("options", Json::object()));
  options.merge(to_assignments(settings.options));
  settings.options = settings.game->resolve_options(options);
  // A path would let a browser read the host's files, so only names are taken.
  for (const std::string& name : update.references) {
    require_choice("reference agent", name, reference_agents(settings.game->agent_home()));
  }
  if (const auto names = field_or(body, "maps", strings_field, Command()); !names.empty()) {
    settings.maps = read_maps(*settings.game, {});
    std::erase_if(settings.maps, [&](const Json& map) {
      return std::ranges::count(names, string_field(map, "name")) == 0;
    });
    if (settings.maps.size() != std::set(names.begin(), names.end()).size()) {
      throw InputError("Name only maps that are in the game's folder maps/.");
    }
  }
  call.send_json({{"season", update_contest(ladder, update)}});
}

void send_grades(const Call& call) {
  const std::string named = call.request.parameter("event");
  const auto event =
      find_event(call.database, "name = ?",
                 {named.empty() ? read_settings(call.database).graded_event : named});
  if (!named.empty() && (!event || event->state != "finished")) {
    throw Refusal(409, fmt::format("No event called {} has finished.", excerpt(named)));
  }
  call.send_file(grades_csv(call.ladder(), call.database, event), "grades.csv");
}

}  // namespace

std::vector<Route> organiser_routes() {
  using enum Route::Access;
  using enum Route::Kind;
  std::vector<Route> routes{{"GET api/organiser/routes", organiser, list_routes},
                            {"GET api/organiser/grades.csv", organiser, send_grades, "", slow},
                            {"POST api/organiser/undo", organiser, undo, "id why", slow},
                            {"POST api/organiser/invitations", organiser, invite},
                            {"POST api/organiser/roster", organiser, upload_roster, nullptr, slow},
                            {"POST api/organiser/reset-password", organiser, reset_user, "login"},
                            {"POST api/organiser/submissions/#/check", organiser, check_again},
                            {"POST api/organiser/game", organiser, upload_game, nullptr, game},
                            {"POST api/organiser/update", organiser, update,
                             "why game options maps references seats keep_ratings move_ms bank_ms "
                             "start_ms memory_mb cores",
                             game}};
  for (const Ruling& ruling : rulings()) {
    routes.push_back(
        {fmt::format("POST api/organiser/{}", ruling.name), organiser, rule, nullptr, slow});
  }
  return routes;
}

}  // namespace agon::judge::contest
