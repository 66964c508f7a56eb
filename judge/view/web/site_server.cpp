#include "judge/platform/event_loop.hpp"
#include "judge/platform/places.hpp"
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

}  // namespace

SiteServer::SiteServer(const fs::path& folder, SiteOptions options, const std::string& host,
                       int port)
    : options_(std::move(options)),
      token_(random_token()),
      reader_(folder, options_.search),
      lists_(kListCacheBytes, kListThreads),
      replays_(kReplayCacheBytes, host_cores() + kSpareReplayThreads),
      server_(host, port, std::bind_front(&SiteServer::answer, this)) {
  options_.is_served = true;
  look();
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

std::string SiteServer::organiser_address() const {
  return address() + "organiser?token=" + token_;
}

void SiteServer::watch(const std::stop_token& stop) {
  std::string last_error;
  for (Clock::duration took{}; !stop.stop_requested();) {
    std::this_thread::sleep_for(
        std::clamp<Clock::duration>(10 * took, kShortestPause, kLongestPause));
    const Instant began = Clock::now();
    try {
      look();
      last_error.clear();
    } catch (const std::exception& error) {
      if (std::exchange(last_error, error.what()) != error.what()) {
        report::warning(last_error + ". The pages stay as they were");
      }
    }
    took = Clock::now() - began;
  }
}

void SiteServer::look() {
  auto site = std::make_shared<const Site>(reader_.refresh(), options_);
  if (!edition_.site || !site->is_like(*edition_.site)) {
    const std::scoped_lock lock(mutex_);
    edition_.site.swap(site);
    ++edition_.number;
  }
}

bool SiteServer::is_organiser(const HttpRequest& request) const {
  return same_token(request.header("authorization"), "Bearer " + token_) ||
         same_token(request.cookie(organiser_cookie(request)), token_);
}

HttpResponse SiteServer::admit_organiser(const HttpRequest& request, const Site& site) const {
  if (!same_token(request.parameter("token"), token_)) {
    return site.problem_page(
        403,
        "This is not the organiser's token. `agon serve` prints a new one each time it starts.",
        "");
  }
  // The token leaves the address at once, because an audience may be looking at it.
  return {.status = 303,
          .headers = {{"Location", "projector.html"},
                      {"Set-Cookie", fmt::format("{}={}; HttpOnly; SameSite=Lax",
                                                 organiser_cookie(request), token_)}}};
}

void SiteServer::answer(const HttpRequest& request, const HttpReply& reply) {
  if (request.is_post) {
    reply({405, "This server only shows results."});
    return;
  }
  const Edition edition = [this] {
    const std::scoped_lock lock(mutex_);
    return edition_;
  }();
  if (request.path == "organiser") {
    reply(admit_organiser(request, *edition.site));
    return;
  }
  const bool has_token = is_organiser(request);
  Resource found = edition.site->find(request.path, request.number("from").value_or(0), has_token);
  const auto make = [keep = edition.site, make_it = std::move(found.make)] { return make_it(); };
  if (!found.replay_key.empty()) {
    replays_.get(found.replay_key, make, reply);
  } else if (!found.ready) {
    lists_.get(fmt::format("{} {} {}", edition.number, has_token, request.path), make, reply);
  } else if (found.ready->status == 404 && found.ready->type == "text/plain" &&
             request.header("accept").find("text/html") != std::string::npos) {
    reply(edition.site->problem_page(404, "There is no page at this address.", request.path));
  } else {
    reply(found.ready);
  }
}

}  // namespace agon::judge::web
