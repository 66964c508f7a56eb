// Answers that take long to make, such as replays. Each is made once, on threads of the cache's
// own, however many clients ask for it meanwhile. It is then cached compressed.
#pragma once

#include "judge/view/web/http.hpp"

#include <list>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace agon::judge::web {

/// Safe to use from many threads.
class ResponseCache {
 public:
  /// Past `max_bytes`, the answers that have gone unused longest are dropped.
  ResponseCache(std::size_t max_bytes, int threads) : max_bytes_(max_bytes), workers_(threads) {}

  /// Returns at once. `key` must change whenever the answer of `make` would. If `make` throws, the
  /// clients get an error, and the next request tries again.
  void get(const std::string& key, std::function<HttpResponse()> make, const HttpReply& reply);

 private:
  using Entries = std::list<std::pair<std::string, SharedResponse>>;

  void compute(const std::string& key, const std::function<HttpResponse()>& make);
  void insert(const std::string& key, const SharedResponse& response);

  std::size_t max_bytes_;
  std::mutex mutex_;
  std::size_t bytes_ = 0;
  Entries entries_;  ///< The most recently used first.
  std::unordered_map<std::string, Entries::iterator> by_key_;
  std::unordered_map<std::string, std::vector<HttpReply>> waiting_;
  Workers workers_;  ///< Last, so that its threads end before the rest goes.
};

}  // namespace agon::judge::web
