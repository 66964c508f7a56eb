#include "judge/contest/server.hpp"
#include "judge/kit/class_kit.hpp"
#include "judge/kit/starter.hpp"
#include "judge/log/audience.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/toolchains.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::contest {
namespace {

void show_season(const Call& call, const Season& season, const std::string& path,
                 const std::string& up) {
  const Settings settings = read_settings(call.database);
  const bool needs_banner = path != "api/standings" && !path.starts_with("agon.");
  Audience audience = call.actor.is_organiser ? Audience::organiser() : Audience();
  audience.team = call.actor.team;
  audience.sees_all_replays = call.actor.is_organiser || settings.public_replays;
  OrderedJson banner;
  if (needs_banner) {
    banner = call.banner();
    banner["season"] = season.ladder.season();
  }
  season.site.answer(path, call.request, call.reply, audience, banner,
                     {settings.title, /*is_live=*/true, up});
}

void show_ladder(const Call& call) { show_season(call, call.season(), call.request.path, ""); }

/// The path is seasons/NUMBER/PAGE.
void show_old_season(const Call& call) {
  const std::vector<std::string_view> parts = split(call.request.path, '/');
  const int edition =
      ladder::last_edition_of(call.database, parse_number<int>(parts[1]).value_or(0));
  if (edition == 0 || parts.size() < 3) {
    throw Refusal(404, "There is no such season.");
  }
  show_season(call, call.server.host().seasons().of_edition(edition),
              call.request.path.substr(parts[0].size() + parts[1].size() + 2), "../../");
}

/// The starters' languages that this host can build and run.
std::vector<std::string> languages_here(const MatchSettings& match) {
  const Languages& known = languages_of(match.hosting);
  std::vector<std::string> names = starter_languages();
  std::erase_if(names, [&](const std::string& name) {
    const auto language = std::ranges::find(known.all, name, &Language::name);
    return language == known.all.end() || !known.allows(name) ||
           (toolchain_of(*language).programs.empty() &&
            std::ranges::none_of(language->programs, [](const std::string& each) {
              return find_program(each).has_value();
            }));
  });
  return names;
}

/// Serves only the pictures that the rules name, because the game's other files may be private.
void send_picture(const Call& call) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;
  const std::string name =
      web::percent_decoded(call.request.path.substr(call.request.path.find('/') + 1));
  const fs::path folder =
      real_path(call.ladder().folder() / "game" / call.ladder().settings().game->hash());
  const std::string ending = lower_case(fs::path(name).extension().string());
  if (std::ranges::count(Command{".png", ".jpg", ".jpeg", ".gif", ".webp"}, ending) == 0 ||
      read_rules(call.database).find(name) == std::string::npos ||
      !is_within(real_path(folder / name), folder) || !fs::is_regular_file(folder / name)) {
    throw Refusal(404, "The rules have no such picture.");
  }
  call.reply({200, read_all(open_file(folder / name), kMaxBytes),
              "image/" + (ending == ".jpg" ? "jpeg" : ending.substr(1))});
}

bool offers_kit(const Call& call) {
  return read_settings(call.database).offers_kit && !call.ladder().settings().game->is_built_in();
}

void send_game_kit(const Call& call) {
  if (!offers_kit(call)) {
    throw Refusal(409, "This contest offers no kit of its game.");
  }
  const GamePtr& game = call.ladder().settings().game;
  const fs::path zip =
      call.ladder().folder() / "kits" /
      fmt::format("{}-{}.zip", game->hash(), file_status(own_path()).value().changed_ns);
  if (!fs::exists(zip)) {
    fs::remove_all(zip.parent_path());
    write_class_kit(call.ladder().folder() / "game" / game->hash(), zip, /*overwrite=*/true, game);
  }
  // A whole class may download it at once, so all share one copy in memory.
  auto& [path, response] = call.server.game_kit;
  if (path != zip) {
    response = web::HttpResponse::attachment(read_all(open_file(zip), SIZE_MAX),
                                             game->info().name + "-kit.zip")
                   .shared();
    path = zip;
  }
  call.reply(response);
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
                   {"host_languages", languages_here(match)},
                   {"has_kit", offers_kit(call)},
                   {"season", call.ladder().season()},
                   {"maps", match.game->info().shows_map
                                ? json_list(match.maps, [](const Json& map) { return map["name"]; })
                                : OrderedJson::array()},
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
  const std::string asked = call.request.parameter("lang");
  const std::string language = starter_language(asked.empty() ? "python" : asked);
  static_cast<void>(call.ladder().settings().game->starter_name());  // It throws if there is none.
  call.server.starter_kits.get(
      fmt::format("{} {}", language, call.ladder().edition()),
      [&ladder = call.ladder(), language] { return starter_kit(ladder, language); }, call.reply);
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
  add("http_requests_total", "Requests since the server started", call.server.requests.load());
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
      {"GET seasons/*", kAnyone, show_old_season},
      {"GET pictures/*", kAnyone, send_picture},
      {"GET kit.zip", Route::Access::signed_in, send_game_kit, "", Route::Kind::game},
      {"GET rules.html", kAnyone, show_rules},
      {"GET api/rules", kAnyone, show_rules},
      {"GET starter.zip", kAnyone, send_starter_kit},
      {"GET api/health", kAnyone, show_health},
      {"GET metrics", kAnyone, show_metrics}};
  for (const char* pattern :
       {"GET ", "GET index.html", "GET agon.js", "GET agon.css", "GET game.js", "GET markdown.js",
        "GET matches.html", "GET standings.html", "GET events.html", "GET agents/#.html",
        "GET matches/*", "GET api/standings", "GET api/ladder", "GET api/matches",
        "GET api/agents/#", "GET api/matches/*"}) {
    routes.push_back({pattern, kAnyone, show_ladder});
  }
  return routes;
}

}  // namespace agon::judge::contest
