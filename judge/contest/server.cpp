#include "judge/contest/rulings.hpp"
#include "judge/contest/server.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/contest/update.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/view/web/page.hpp"

namespace agon::judge::contest {
namespace {

using web::HttpRequest;
using web::HttpResponse;

constexpr std::size_t kMaxFormBytes = std::size_t{4} << 20U;
constexpr std::size_t kMaxGameBytes = std::size_t{512} << 20U;
constexpr std::size_t kMaxSmallBodyBytes = 4096;

/// The number in the path, or 0 if the pattern has none. Nothing if the request does not fit.
std::optional<std::int64_t> match_route(std::string_view pattern, const HttpRequest& request) {
  const std::string line = (request.is_post ? "POST " : "GET ") + request.path;
  const std::size_t mark = pattern.find_first_of("#*");
  if (mark == std::string_view::npos || !line.starts_with(pattern.substr(0, mark))) {
    return line == pattern ? std::optional(0) : std::nullopt;
  }
  const std::string_view end = pattern.substr(mark + 1);
  if (pattern[mark] == '*' || !line.ends_with(end) || line.size() < pattern.size()) {
    return pattern[mark] == '*' ? std::optional(0) : std::nullopt;
  }
  return parse_number<std::uint32_t>(
      std::string_view(line).substr(mark, line.size() - mark - end.size()));
}

Actor actor_of(const HttpRequest& request, Database& database) {
  if (const std::string header = request.header("authorization");
      lower_case(header).starts_with("bearer ")) {
    const std::optional<Actor> holder = holder_of(database, TokenKind::api, header.substr(7));
    if (!holder) {
      throw Refusal(
          401, "This token is wrong, or has been replaced. Make a new one on your team's page.");
    }
    return *holder;
  }
  const std::string session = request.cookie(kSessionCookie);
  return session.empty() ? Actor()
                         : holder_of(database, TokenKind::session, session).value_or(Actor());
}

void require_access(Route::Access access, const Actor& actor) {
  using enum Route::Access;
  if (access != anyone && !actor.is_signed_in()) {
    throw Refusal(401, "Sign in first. A script sends its token as Authorization: Bearer TOKEN.");
  }
  if (access == organiser && !actor.is_organiser) {
    throw Refusal(403, "This is for organisers.");
  }
  if ((access == team && actor.team.empty()) || (access == user && actor.user == 0)) {
    throw Refusal(403, access == team ? "Form or join a team first."
                                      : "Sign in with your own login for this.");
  }
}

HttpResponse response_to(const Ladder& ladder, const std::exception& error) {
  if (dynamic_cast<const InputError*>(&error) != nullptr) {
    const auto* refusal = dynamic_cast<const Refusal*>(&error);
    return {refusal != nullptr ? refusal->status : 400, error.what()};
  }
  try {
    require_disk_space(ladder);
  } catch (const Refusal& full) {
    return {full.status, full.what()};
  } catch (const std::exception&) {
    return web::server_error(error);  // The first error says more.
  }
  return web::server_error(error);
}

/// A path in the contest's own file system, which goes when the last copy of the result is dropped.
std::shared_ptr<const fs::path> incoming_file(const Ladder& ladder,
                                              std::shared_ptr<void> held = nullptr) {
  const auto owner = std::make_shared<std::pair<TemporaryFile, std::shared_ptr<void>>>(
      std::piecewise_construct, std::tuple("body", ladder.folder() / "incoming"),
      std::tuple(std::move(held)));
  return {owner, &owner->first.path()};
}

}  // namespace

void ServerOptions::require_safe() const {
  if (!web::is_loopback(listen) && !behind_proxy && !allows_plain_http) {
    throw InputError(fmt::format(
        "on {}, passwords would cross the network in clear text. Put a proxy with TLS in front and "
        "add --behind-proxy; or, on a network that you trust, add --allow-plain-http",
        excerpt(listen)));
  }
}

const Season& Call::season() const { return server.host().seasons().current(database); }

std::string Call::client() const {
  const std::string forwarded = server.options().behind_proxy ? request.header("x-real-ip") : "";
  return forwarded.empty() ? request.peer : forwarded;
}

bool Call::is_secure() const {
  return server.options().behind_proxy && request.header("x-forwarded-proto") == "https";
}

void Call::record(const std::string& text, const std::string& why) const {
  record_ruling(database, actor.login, {.text = text, .why = why});
}

Json Call::body() const {
  const std::string text =
      request.body_file ? read_all(open_file(*request.body_file), kMaxFormBytes) : request.body;
  Json json = parse_json(text.empty() ? "{}" : text);
  if (!json.is_object()) {
    throw InputError("the body must be a JSON object");
  }
  return json;
}

std::shared_ptr<const fs::path> Call::body_file() const {
  if (request.body_file) {
    return request.body_file;
  }
  auto file = incoming_file(ladder());
  write_all(create_file(*file, /*overwrite=*/false), request.body, *file);
  return file;
}

OrderedJson Call::banner() const {
  OrderedJson json = banner_of(ladder(), database);
  json["state"] = to_string(server.host().state(database));
  json["resting"] = server.host().is_resting();
  return json;
}

void Call::send_json(const OrderedJson& json, int status) const {
  reply({status, json_text(json), "application/json"});
}

void Call::send_page(const char* kind, OrderedJson data, const std::string& source) const {
  data["contest"] = banner();
  if (request.path.starts_with("api/")) {
    send_json(data);
  } else {
    const OrderedJson frame = web::ContestFrame{data["contest"]["title"], /*is_live=*/true}.json();
    reply({200,
           web::Page{kind, json_text(data), "", source, "", frame}.html(),
           "text/html",
           {{"X-Frame-Options", "DENY"}}});
  }
}

void Call::send_file(std::string bytes, const std::string& name) const {
  // The bytes stay in memory until a slow client has taken them, so their sum is limited.
  const auto owner = std::make_shared<std::pair<std::shared_ptr<void>, HttpResponse>>();
  owner->first = server.limits.download_bytes.hold("", std::ssize(bytes) + 1, 503);
  owner->second = web::HttpResponse::attachment(std::move(bytes), name);
  reply(web::SharedResponse(owner, &owner->second));
}

Server::Server(const Ladder& ladder, const Host& host, ServerOptions options)
    : ladder_(&ladder),
      host_(&host),
      options_(std::move(options)),
      http_(options_.listen, options_.port, std::bind_front(&Server::answer, this),
            std::bind_front(&Server::gate, this), std::bind_front(response_to, std::cref(ladder))) {
  for (const auto list : {public_routes, account_routes, team_routes, organiser_routes,
                          organiser_page_routes, event_routes}) {
    std::ranges::copy(list(), std::back_inserter(routes));
  }
}

Database& Server::database() const {
  thread_local Database own = [this] {
    Database opened = ladder_->open();
    // In KiB. There are many threads, and the system caches too.
    opened.run("PRAGMA cache_size = -256");
    return opened;
  }();
  return own;
}

bool Server::has_game_changed(const Ladder& ladder) {
  constexpr int kSeconds = 5;
  if (const std::int64_t period = unix_now() / kSeconds + ladder.edition();
      game_checked_.exchange(period) != period) {
    has_game_changed_ = has_game_folder_changed(ladder);
  }
  return has_game_changed_;
}

std::shared_ptr<web::LiveSite> Server::site_of(const Event& event, const std::string& up) {
  const web::SiteOptions options = site_options_of(database(), event, /*is_live=*/true, up);
  const std::scoped_lock lock(events_mutex_);
  auto& [made_with, site] = event_sites_[event.folder + ' ' + up];
  if (!site || made_with.frame != options.frame || made_with.shows_maps != options.shows_maps) {
    site = std::make_shared<web::LiveSite>(ladder_->folder() / event.folder, options);
    made_with = options;
  }
  return site;
}

std::tuple<const Route*, Actor, std::int64_t> Server::admit(const HttpRequest& request) const {
  for (const Route& route : routes) {
    if (const auto number = match_route(route.pattern, request)) {
      Actor actor = actor_of(request, database());
      require_access(route.access, actor);
      // A page of another site can make a browser send cookies, but not a header of this kind.
      const bool has_token = lower_case(request.header("authorization")).starts_with("bearer ");
      if (request.is_post && !has_token && request.header("x-agon").empty()) {
        throw Refusal(403, "A POST needs a token, or the header X-Agon: 1.");
      }
      return {&route, std::move(actor), *number};
    }
  }
  throw Refusal(404, "There is nothing at this address.");
}

void Server::answer(const HttpRequest& request, const web::HttpReply& reply) {
  ++requests;
  const auto [route, actor, number] = admit(request);
  const Call call{*this, request, reply, database(), actor, number};
  if (request.is_post && route->keys != nullptr) {
    require_known_keys(call.body(), route->keys);
  }
  if (route->kind == Route::Kind::quick || route->kind == Route::Kind::upload) {
    route->answer(call);
    return;
  }
  // The queues are limited for each client, so that one cannot fill them for all.
  const bool is_password = route->kind == Route::Kind::password;
  const auto held = is_password ? limits.password_calls.hold(call.client(), 1, 503)
                                : limits.slow_calls.hold(
                                      actor.is_organiser ? actor.login : ' ' + actor.team, 1, 503);
  web::Workers& others = route->kind == Route::Kind::game ? game_workers_ : slow_workers_;
  web::Workers& workers = is_password ? password_workers_ : others;
  workers.add([this, request, reply, route, actor, number, held] {
    try {
      route->answer({*this, request, reply, database(), actor, number});
    } catch (const std::exception& error) {
      reply(response_to(*ladder_, error));
    }
  });
}

web::HttpServer::BodyTarget Server::gate(const HttpRequest& request) {
  const auto [route, actor, number] = admit(request);
  if (route->kind == Route::Kind::upload) {
    const auto bytes = parse_number<std::uintmax_t>(request.header("content-length"));
    require_may_upload(*ladder_, database(), actor.team, bytes.value_or(0));
    return {incoming_file(*ladder_, limits.uploads.hold(actor.team, 1, 429)),
            static_cast<std::uint64_t>(read_settings(database()).upload_mb << 20U)};
  }
  const std::size_t for_organiser = request.path.ends_with("/game") ? kMaxGameBytes : kMaxFormBytes;
  // Others may get here too, because a body that comes in chunks may be small.
  return {incoming_file(*ladder_), actor.is_organiser ? for_organiser : kMaxSmallBodyBytes};
}

}  // namespace agon::judge::contest
