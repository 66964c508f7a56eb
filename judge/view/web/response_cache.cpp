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
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    entries_.splice(entries_.begin(), entries_, found->second);
    const SharedResponse response = entries_.front().second;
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
  try {
    response = make().cacheable();
    insert(key, response);
  } catch (const std::exception& error) {
    response = server_error(error).shared();
  }
  std::unique_lock lock(mutex_);
  const auto waiting = waiting_.extract(key);
  lock.unlock();
  for (const HttpReply& reply : waiting.mapped()) {
    reply(response);
  }
}

void ResponseCache::insert(const std::string& key, const SharedResponse& response) {
  const std::scoped_lock lock(mutex_);
  entries_.emplace_front(key, response);
  by_key_[key] = entries_.begin();
  bytes_ += bytes_of(key, response);
  while (bytes_ > max_bytes_ && entries_.size() > 1) {
    bytes_ -= bytes_of(entries_.back().first, entries_.back().second);
    by_key_.erase(entries_.back().first);
    entries_.pop_back();
  }
}

}  // namespace agon::judge::web
