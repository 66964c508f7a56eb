// The user's cache of copies and builds, by content. What nobody has used for a month is removed.
#pragma once

#include "judge/platform/files.hpp"

#include <functional>
#include <vector>

namespace agon::judge {

/// The cache's folder for `key`. If it is not there yet, or has lost files, `fill` is called on an
/// empty one, under a lock that other judges respect. If `fill` throws, nothing is cached.
fs::path cached_folder(const std::string& key, const std::function<void(const fs::path&)>& fill);
/// That folder, only if it is there already.
std::optional<fs::path> find_cached(const std::string& key);

/// Removes the folders that nobody has used for a month. Those that this process has used stay, and
/// count as used now. cached_folder() calls it once; a server calls it now and then.
void clean_cache();

/// Removes the folders that this thread adds to the cache while it lives. That leaves out what is
/// added while another folder is being filled, such as a toolchain's cache.
class CacheScope {
 public:
  CacheScope();
  ~CacheScope();
  CacheScope(const CacheScope&) = delete;
  CacheScope& operator=(const CacheScope&) = delete;

  /// Lets that folder of the cache stay.
  void spare(const fs::path& folder) { std::erase(keys_, folder.filename().string()); }
  /// From now on, new folders stay.
  static void stop_collecting();

 private:
  std::vector<std::string> keys_;
};

/// The cached text for `key`. If there is none, this calls `compute` and caches the result, unless
/// the result is empty or the user has no cache folder.
std::string cached_text(const std::string& key, const std::function<std::string()>& compute);

/// The number of files and folders under `folder`; 0 if it has gone.
std::int64_t count_entries(const fs::path& folder);

/// The size of the files under `folder`.
std::uintmax_t count_bytes(const fs::path& folder);

/// Removes a folder of the cache, whatever permissions a build has left in it.
void discard(const fs::path& folder);

}  // namespace agon::judge
