// The user's cache of copies and builds, by content. What nobody has used for a month is removed.
#pragma once

#include "judge/platform/files.hpp"

#include <functional>

namespace agon::judge {

/// The cache's folder for `key`. If it is not there yet, or has lost files, `fill` is called on an
/// empty one, under a lock that other judges respect. If `fill` throws, nothing is kept.
fs::path cached_folder(const std::string& key, const std::function<void(const fs::path&)>& fill);
/// That folder, only if it is there already.
std::optional<fs::path> find_cached(const std::string& key);

/// The cached text for `key`. If there is none, this calls `compute` and caches the result, unless
/// the result is empty or the user has no cache folder.
std::string cached_text(const std::string& key, const std::function<std::string()>& compute);

/// The number of files and folders under `folder`; 0 if it has gone.
std::int64_t count_entries(const fs::path& folder);

/// Removes a folder of the cache, whatever permissions a build has left in it.
void discard(const fs::path& folder);

}  // namespace agon::judge
