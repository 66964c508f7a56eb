#include "judge/view/web/response_cache.hpp"

namespace agon::judge::web {
namespace {

/// About what an entry takes beside its key and its body.
constexpr std::size_t kCacheEntryBytes = 512;

std::size_t bytes_of(const std::string& key, const SharedResponse& response) {
  return kCacheEntryBytes + 2 * key.size() + response->body.capacity();
}

}  // namespace

void ResponseCache::get(const std::string& key, std::function<HttpResponse()> make,
                        const HttpReply& reply) {
  std::unique_lock lock(mutex_);
  if (const auto place = places_.find(key); place != places_.end()) {
    kept_.splice(kept_.begin(), kept_, place->second);
    const SharedResponse response = kept_.front().second;
    lock.unlock();
    reply(response);
    return;
  }
  std::vector<HttpReply>& waiting = waiting_[key];
  waiting.push_back(reply);
  if (waiting.size() == 1) {
    workers_.add([this, key, make = std::move(make)] { compute(key, make); });
  }
}

void ResponseCache::compute(const std::string& key, const std::function<HttpResponse()>& make) {
  SharedResponse response;
  bool has_failed = false;
  try {
    response = make().cacheable();
  } catch (const std::exception& error) {
    response = server_error(error).cacheable();
    has_failed = true;
  }
  std::unique_lock lock(mutex_);
  if (!has_failed) {
    keep(key, response);
  }
  const auto waiting = waiting_.extract(key);
  lock.unlock();
  for (const HttpReply& reply : waiting.mapped()) {
    reply(response);
  }
}

void ResponseCache::keep(const std::string& key, const SharedResponse& response) {
  kept_.emplace_front(key, response);
  places_[key] = kept_.begin();
  bytes_ += bytes_of(key, response);
  while (bytes_ > max_bytes_ && kept_.size() > 1) {
    bytes_ -= bytes_of(kept_.back().first, kept_.back().second);
    places_.erase(kept_.back().first);
    kept_.pop_back();
  }
}

}  // namespace agon::judge::web
