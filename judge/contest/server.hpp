// A contest over HTTP. docs/api.md lists the routes.
#pragma once

#include "judge/contest/accounts.hpp"
#include "judge/contest/banner.hpp"
#include "judge/contest/host.hpp"
#include "judge/contest/limits.hpp"
#include "judge/view/web/site_server.hpp"

namespace agon::judge::contest {

struct ServerOptions {
  std::string listen = Hosting().listen;
  int port = 8080;
  /// Whether to believe the headers X-Real-IP and X-Forwarded-Proto.
  bool behind_proxy = false;
  /// Whether passwords may cross the network without encryption.
  bool allows_plain_http = false;

  /// Throws InputError if passwords would travel in clear text, and that is not allowed.
  void require_safe() const;
};

class Server;

/// One request, from someone who may use its route.
struct Call {
  Server& server;
  const web::HttpRequest& request;
  const web::HttpReply& reply;
  Database& database;
  Actor actor;
  std::int64_t number = 0;  ///< The one in the path, if the route has a "#".

  [[nodiscard]] const Season& season() const;
  [[nodiscard]] const Ladder& ladder() const { return season().ladder; }
  /// The client's IP address.
  [[nodiscard]] std::string client() const;
  /// Whether the client reached a trusted proxy by HTTPS.
  [[nodiscard]] bool is_secure() const;
  /// The body as a JSON object. Throws InputError.
  [[nodiscard]] Json body() const;
  /// A file that holds the body, until the result is dropped.
  [[nodiscard]] std::shared_ptr<const fs::path> body_file() const;

  /// Notes in the organisers' record what the caller did.
  void record(const std::string& text, const std::string& why = "") const;

  /// What every page shows of the contest.
  [[nodiscard]] OrderedJson banner() const;
  void send_json(const OrderedJson& json = OrderedJson::object(), int status = 200) const;
  /// Sends `data` and the banner: as a page of that `kind`, or as JSON if the path is in the API.
  void send_page(const char* kind, OrderedJson data, const std::string& source) const;
  void send_file(std::string bytes, const std::string& name) const;
};

struct Route {
  enum class Access : std::uint8_t { anyone, user, team, signed_in, organiser };
  /// Slow routes, those that hash a password and those that run the game each share a thread, and
  /// hold up no others.
  enum class Kind : std::uint8_t { quick, slow, password, upload, game };

  /// "GET path" or "POST path". A "#" stands for a number, and a last "*" for any text.
  std::string pattern;
  Access access;
  void (*answer)(const Call&);
  /// The keys that a POST's JSON may have, with spaces between. Null if the route checks its body.
  const char* keys = "";
  Kind kind = Kind::quick;
};

// Every route is in one of these lists, and the server checks its access before it calls it.
std::vector<Route> public_routes();
std::vector<Route> account_routes();
std::vector<Route> team_routes();
std::vector<Route> organiser_routes();
std::vector<Route> organiser_page_routes();
std::vector<Route> event_routes();

inline constexpr const char* kSessionCookie = "agon-session";

class Server {
 public:
  /// Throws InputError if the address cannot be had.
  Server(const Ladder& ladder, const Host& host, ServerOptions options);

  [[nodiscard]] std::string address() const { return http_.address(); }
  void run() { http_.run(); }

  // The rest is for the routes.

  [[nodiscard]] const Host& host() const { return *host_; }
  [[nodiscard]] const ServerOptions& options() const { return options_; }
  /// The event must have begun. `up` is as in a ContestFrame.
  std::shared_ptr<web::LiveSite> site_of(const Event& event, const std::string& up);

  /// has_game_folder_changed(), which is asked at most every few seconds.
  bool has_game_changed(const Ladder& ladder);

  struct Limits {
    RateLimit log_ins_by_login{10, 600};      ///< By the login and the address together.
    RateLimit log_ins_anywhere{200, 600};     ///< By the login alone.
    RateLimit attempts_by_address{300, 600};  ///< A whole class may share one address.
    HoldLimit uploads{4};
    HoldLimit slow_calls{10};       ///< By the team or the user.
    HoldLimit password_calls{100};  ///< By the address.
    HoldLimit download_bytes{std::int64_t{64} << 20U};
  };
  Limits limits;
  std::vector<Route> routes;
  std::atomic<long> requests = 0;
  web::ResponseCache starter_kits{std::size_t{16} << 20U, 1};
  /// The file that was last sent, and its answer. Only routes of the kind `game` may use it.
  std::pair<fs::path, web::SharedResponse> game_kit;

 private:
  /// The route of a request, with who makes it. Throws a Refusal.
  [[nodiscard]] std::tuple<const Route*, Actor, std::int64_t> admit(
      const web::HttpRequest& request) const;
  void answer(const web::HttpRequest& request, const web::HttpReply& reply);
  web::HttpServer::BodyTarget gate(const web::HttpRequest& request);
  /// This thread's connection.
  [[nodiscard]] Database& database() const;

  const Ladder* ladder_;
  const Host* host_;
  ServerOptions options_;
  std::atomic<std::int64_t> game_checked_ = 0;
  std::atomic<bool> has_game_changed_ = false;
  std::mutex events_mutex_;
  /// By the event's folder and `up`.
  std::map<std::string, std::pair<web::SiteOptions, std::shared_ptr<web::LiveSite>>> event_sites_;
  web::Workers slow_workers_{1};
  web::Workers game_workers_{1};
  web::Workers password_workers_{1};
  web::HttpServer http_;
};

}  // namespace agon::judge::contest
