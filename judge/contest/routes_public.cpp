#include "judge/contest/finals.hpp"
#include "judge/contest/server.hpp"
#include "judge/kit/starter.hpp"
#include "judge/log/audience.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/temporary.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::contest {
namespace {

void show_ladder(const Call& call) {
  const bool sees_all = call.actor.is_organiser || read_settings(call.database).public_replays;
  const bool needs_banner =
      call.request.path != "api/standings" && !call.request.path.starts_with("agon.");
  Audience audience = call.actor.is_organiser ? Audience::organiser() : Audience();
  audience.team = call.actor.team;
  audience.sees_all_replays = sees_all;
  call.server.ladder_site().answer(call.request, call.reply, audience,
                                   needs_banner ? call.banner() : OrderedJson());
}

void show_finals(const Call& call) {
  if (!has_finals(call.ladder()) ||
      (!call.actor.is_organiser && !read_settings(call.database).finals_revealed)) {
    throw Refusal(404, "The finals have not been revealed.");
  }
  call.server.finals_site().answer(call.request.path.substr(std::string_view("finals/").size()),
                                   call.request, call.reply, call.actor.is_organiser);
}

void show_rules(const Call& call) {
  const MatchSettings& match = call.ladder().settings();
  Json options = match.options;
  for (const std::string& name :
       call.actor.is_organiser ? Command() : match.game->info().hidden_options) {
    options.erase(name);
  }
  OrderedJson data{{"game", match.game->info().name},
                   {"summary", match.game->info().summary},
                   {"options", options},
                   {"limits", match.limits},
                   {"settings", settings_json(read_settings(call.database))},
                   {"languages", starter_languages()},
                   {"text", read_rules(call.database)},
                   {"finals_seed_hash", finals_seed_hash(call.ladder())}};
  call.send_page("rules", std::move(data), "");
}

web::HttpResponse starter_kit(const Ladder& ladder, const std::string& language) {
  const GameType& game = *ladder.settings().game;
  const fs::path copy = ladder.folder() / "game" / game.hash();
  // The kit's commands name an external game as ../game, and the SDK as if it came from a package.
  const TemporaryFile zip("kit.zip");
  ZipContent content;
  for (auto [name, text] : agent_starter(copy.parent_path() / "bot",
                                         game.is_built_in() ? game.info().name : copy.string(),
                                         language, "", ladder.settings().game)
                               .files) {
    boost::replace_all(text, install_prefix().string(), "/usr");
    if (!game.is_built_in()) {
      boost::replace_all(text, game.hash(), "game");
    }
    content["bot/" + name] = std::move(text);
  }
  write_zip(zip.path(), content);
  return web::HttpResponse::attachment(read_all(open_file(zip.path()), SIZE_MAX),
                                       fmt::format("starter-{}.zip", language));
}

void send_starter_kit(const Call& call) {
  const std::string language = starter_language(
      call.request.parameter("lang").empty() ? "python" : call.request.text("lang"));
  static_cast<void>(call.ladder().settings().game->starter_name());  // It throws if there is none.
  call.server.starter_kits().get(
      language, [&ladder = call.ladder(), language] { return starter_kit(ladder, language); },
      call.reply);
}

void show_health(const Call& call) {
  const HostState state = call.server.host().state(call.database);
  call.send_json({{"ok", state != HostState::disk_full},
                  {"state", to_string(state)},
                  {"resting", call.server.host().is_resting()}},
                 state == HostState::disk_full ? 503 : 200);
}

void show_metrics(const Call& call) {
  std::string text;
  const auto add = [&](std::string_view name, std::string_view help, auto value) {
    text += fmt::format("# HELP agon_{0} {1}.\n# TYPE agon_{0} {2}\nagon_{0} {3}\n", name, help,
                        name.ends_with("_total") ? "counter" : "gauge", value);
  };
  Database& database = call.database;
  add("matches_total", "Finished matches of the ladder",
      database.number("SELECT max(finished) FROM sets") * call.ladder().set_size());
  add("submissions_total", "Uploads received", database.number("SELECT max(id) FROM submissions"));
  add("faults_total", "Faults of the host or the game",
      database.number("SELECT max(id) FROM faults"));
  add("http_requests_total", "Requests since the server started", call.server.requests());
  add("teams", "Teams", database.number("SELECT count(*) FROM teams"));
  add("submissions_waiting", "Uploads that are queued or being checked",
      database.number("SELECT count(*) FROM submissions WHERE status IN ('queued', 'checking')"));
  add("open_sets", "Sets that are queued or being played",
      database.number("SELECT count(*) FROM sets WHERE state = 'open'"));
  add("playing", "Whether the ladder is playing",
      int{call.server.host().state(database) == HostState::playing});
  add("disk_free_bytes", "Room on the contest's disk", fs::space(call.ladder().folder()).available);
  call.reply({200, text});
}

}  // namespace

std::vector<Route> public_routes() {
  constexpr Route::Access kAnyone = Route::Access::anyone;
  std::vector<Route> routes{
      {"GET finals/*", kAnyone, show_finals},   {"GET rules.html", kAnyone, show_rules},
      {"GET api/rules", kAnyone, show_rules},   {"GET starter.zip", kAnyone, send_starter_kit},
      {"GET api/health", kAnyone, show_health}, {"GET metrics", kAnyone, show_metrics}};
  for (const char* pattern :
       {"GET ", "GET index.html", "GET agon.js", "GET agon.css", "GET game.js", "GET markdown.js",
        "GET matches.html", "GET agents/#.html", "GET matches/*", "GET api/standings",
        "GET api/ladder", "GET api/matches", "GET api/agents/#", "GET api/matches/*"}) {
    routes.push_back({pattern, kAnyone, show_ladder});
  }
  return routes;
}

}  // namespace agon::judge::contest
