#include "judge/platform/event_loop.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/view/web/site_server.hpp"

namespace agon::judge::web {
namespace {

constexpr std::size_t kListCacheBytes = std::size_t{32} << 20U;
constexpr std::size_t kReplayCacheBytes = std::size_t{128} << 20U;
constexpr int kListThreads = 2;
/// More threads than cores, so that a very long match or a slow referee does not stop the others.
constexpr int kSpareReplayThreads = 2;

// However large the folder, looking at it takes about a tenth of the time, within these pauses.
constexpr std::chrono::milliseconds kShortestPause{50};
constexpr std::chrono::milliseconds kLongestPause{5000};

/// Browsers do not keep the cookies of two ports apart, so the name has the port.
std::string organiser_cookie(const HttpRequest& request) {
  const std::string host = request.header("host");
  return fmt::format("agon-organiser-{}",
                     parse_number<unsigned>(host.substr(host.rfind(':') + 1)).value_or(0));
}

HttpResponse admit_organiser(const HttpRequest& request, const Site& site,
                             const std::string& token) {
  if (!same_token(request.parameter("token"), token)) {
    return site.problem_page(
        403,
        "This is not the organiser's token. `agon serve` prints a new one each time it starts.",
        "");
  }
  // The token leaves the address at once, because an audience may be looking at it.
  return {.status = 303,
          .headers = {{"Location", "projector.html"},
                      {"Set-Cookie", fmt::format("{}={}; HttpOnly; SameSite=Lax",
                                                 organiser_cookie(request), token)}}};
}

}  // namespace

LiveSite::LiveSite(const fs::path& folder, SiteOptions options)
    : options_(std::move(options)),
      reader_(folder, options_.search, options_.shows_maps),
      lists_(kListCacheBytes, kListThreads),
      replays_(kReplayCacheBytes, host_cores() + kSpareReplayThreads) {
  options_.is_served = true;
  refresh();
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

void LiveSite::watch(const std::stop_token& stop) {
  std::string last_error;
  for (Clock::duration took{}; !stop.stop_requested();) {
    std::this_thread::sleep_for(
        std::clamp<Clock::duration>(10 * took, kShortestPause, kLongestPause));
    const Instant began = Clock::now();
    try {
      refresh();
      last_error.clear();
    } catch (const std::exception& error) {
      if (std::exchange(last_error, error.what()) != error.what()) {
        report::warning(last_error + ". The pages stay as they were");
      }
    }
    took = Clock::now() - began;
  }
}

void LiveSite::refresh() {
  auto site = std::make_shared<const Site>(reader_.refresh(), options_);
  if (!edition_.site || !site->is_like(*edition_.site)) {
    const std::scoped_lock lock(mutex_);
    edition_.site.swap(site);
    ++edition_.number;
  }
}

LiveSite::Edition LiveSite::edition() {
  const std::scoped_lock lock(mutex_);
  return edition_;
}

void LiveSite::answer(const std::string& path, const HttpRequest& request, const HttpReply& reply,
                      bool is_organiser) {
  const Edition edition = this->edition();
  Resource found = edition.site->find(path, request.number("from").value_or(0), is_organiser);
  const auto make = [owner = edition.site, make_it = std::move(found.make)] { return make_it(); };
  if (!found.replay_key.empty()) {
    replays_.get(found.replay_key, make, reply);
  } else if (!found.ready) {
    lists_.get(fmt::format("{} {} {}", edition.number, is_organiser, path), make, reply);
  } else if (found.ready->status == 404 && found.ready->type == "text/plain" &&
             request.header("accept").find("text/html") != std::string::npos) {
    reply(edition.site->problem_page(404, "There is no page at this address.", path));
  } else {
    reply(found.ready);
  }
}

void serve_site(const fs::path& folder, SiteOptions options, const std::string& token,
                const std::string& host, int port,
                const std::function<void(const std::string&)>& on_address) {
  LiveSite site(folder, std::move(options));
  HttpServer server(host, port, [&](const HttpRequest& request, const HttpReply& reply) {
    if (request.is_post) {
      reply({405, "This server only shows results."});
    } else if (request.path == "organiser") {
      reply(admit_organiser(request, *site.site(), token));
    } else {
      const bool is_organiser = same_token(request.header("authorization"), "Bearer " + token) ||
                                same_token(request.cookie(organiser_cookie(request)), token);
      site.answer(request.path, request, reply, is_organiser);
    }
  });
  on_address(server.address());
  server.run();
}

}  // namespace agon::judge::web
