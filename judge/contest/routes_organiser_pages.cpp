#include "judge/contest/server.hpp"

namespace agon::judge::contest {
namespace {

constexpr int kShownRows = 50;

OrderedJson teams_json(Database& database) {
  return database.rows(
      "SELECT name, is_disqualified, (SELECT group_concat(login, ', ') FROM users "
      "WHERE team = teams.name COLLATE BINARY) AS members, (SELECT name FROM versions "
      "WHERE team = teams.name COLLATE BINARY AND state = 'active') AS playing, "
      "coalesce(hours, 0) AS hours, coalesce(uploads, 0) AS uploads, coalesce(mb, 0) AS mb "
      "FROM teams LEFT JOIN allowances ON allowances.team = name ORDER BY name");
}

/// `?before=ID` gives older ones, and `?find=TEXT` searches the team, the file and the status.
OrderedJson uploads_json(const Call& call) {
  return call.database.rows(
      "SELECT id, team, number, filename, received, status, detail FROM submissions WHERE id < ? "
      "AND instr(lower(team || ' ' || filename || ' ' || status), lower(?)) ORDER BY id DESC LIMIT "
      "?",
      {call.request.number("before").value_or(INT64_MAX), call.request.parameter("find"),
       kShownRows});
}

OrderedJson finals_json(const Call& call) {
  const Event event = find_event(call.database, "name = ?", {kFinals}).value_or(Event());
  const auto [done, total] = call.server.host().progress();
  return {{"exists", event.id > 0 && event.has_begun(call.ladder())},
          {"is_ordered", event.state == "scheduled" || event.state == "playing"},
          {"done", done},
          {"total", total},
          {"is_finished", event.state == "finished"}};
}

OrderedJson overview(const Call& call) {
  Database& database = call.database;
  return {
      {"settings", settings_json(read_settings(database))},
      {"teams", teams_json(database)},
      {"users", database.number("SELECT count(*) FROM users WHERE NOT is_deleted")},
      {"submissions", uploads_json(call)},
      {"queue", database.row("SELECT (SELECT count(*) FROM submissions WHERE status IN ('queued', "
                             "'checking')) AS submissions, "
                             "(SELECT count(*) FROM sets WHERE state = 'open') AS sets, (SELECT "
                             "count(*) FROM comparisons WHERE is_open) AS comparisons")},
      {"faults",
       database.rows("SELECT id, time, text FROM faults ORDER BY id DESC LIMIT ?", {kShownRows})},
      {"deeds", database.rows("SELECT id, time, who, text, why, undo != 'null' AS can_undo FROM "
                              "rulings WHERE id < ? ORDER BY id DESC LIMIT ?",
                              {call.request.number("before").value_or(INT64_MAX), kShownRows})},
      {"finals", finals_json(call)},
      {"game_has_changed", call.server.has_game_changed(call.ladder())}};
}

OrderedJson people(const Call& call) {
  return {
      {"teams", teams_json(call.database)},
      {"people",
       call.database.rows(
           R"(SELECT login, name, class AS "group", team, is_organiser, password != '' AS has_joined FROM users WHERE NOT is_deleted ORDER BY login)")}};
}

OrderedJson uploads(const Call& call) {
  const OrderedJson rows = uploads_json(call);
  return {{"submissions", rows},
          {"older", std::ssize(rows) == kShownRows ? rows.back()["id"] : OrderedJson()}};
}

OrderedJson events(const Call& call) {
  const auto [done, total] = call.server.host().progress();
  const auto event_json = [&](const Event& event) {
    Json settings = event.settings;
    for (Json& map : settings["maps"]) {
      map = map.is_string() ? map : Json(map["name"]);
    }
    return OrderedJson{
        {"id", event.id},
        {"name", event.name},
        {"state", event.state},
        {"freeze", event.freeze},
        {"revealed", event.is_revealed},
        {"has_pages", event.has_begun(call.ladder())},
        {"folder", event.folder},
        {"problem", event.problem},
        {"settings", settings},
        {"entrants",
         call.database.texts("SELECT team FROM entrants WHERE event = ? AND plays", {event.id})}};
  };
  return {{"events", json_list(read_events(call.database), event_json)},
          {"done", done},
          {"total", total},
          {"graded_event", read_settings(call.database).graded_event},
          {"takes_maps", !call.ladder().settings().game->folder_with_maps().empty()}};
}

OrderedJson settings(const Call& call) {
  const MatchSettings& match = call.ladder().settings();
  return {{"settings", settings_json(read_settings(call.database))},
          {"game", match.game->info().name},
          {"is_built_in", match.game->is_built_in()},
          {"game_has_changed", call.server.has_game_changed(call.ladder())},
          {"options", match.options},
          {"limits", match.limits},
          {"maps", json_list(match.maps, [](const Json& map) { return map["name"]; })},
          {"references", call.database.texts(
                             "SELECT team FROM versions WHERE is_reference AND state = 'active'")}};
}

struct View {
  const char* page;
  const char* api;
  OrderedJson (*data)(const Call&);
};

constexpr std::array kViews{View{"organiser", "api/organiser", overview},
                            View{"organiser-people", "api/organiser/people", people},
                            View{"organiser-uploads", "api/organiser/uploads", uploads},
                            View{"organiser-events", "api/organiser/events", events},
                            View{"organiser-settings", "api/organiser/settings", settings}};

/// A browser that is not an organiser's is sent to sign in.
void show_view(const Call& call) {
  if (!call.actor.is_organiser) {
    call.reply(web::HttpResponse::redirect("team.html"));
    return;
  }
  for (const View& view : kViews) {
    if (call.request.path == view.api || call.request.path == fmt::format("{}.html", view.page)) {
      call.send_page(view.page, view.data(call),
                     fmt::format("{}?{}", view.api, call.request.query));
    }
  }
}

}  // namespace

std::vector<Route> organiser_page_routes() {
  std::vector<Route> routes;
  for (const View& view : kViews) {
    routes.push_back({fmt::format("GET {}.html", view.page), Route::Access::anyone, show_view});
    routes.push_back({fmt::format("GET {}", view.api), Route::Access::organiser, show_view});
  }
  return routes;
}

}  // namespace agon::judge::contest
