#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"

#include <mutex>
#include <set>

namespace agon::judge {
namespace {

constexpr std::chrono::days kLongestUnused{30};
/// When the cache of texts reaches this many entries, it is cleared.
constexpr int kMaxCachedTexts = 4096;

/// Each cached folder has a .stamp file. That file is the folder's lock, its time is that of the
/// last use, and it holds the number of entries once the folder is complete.
void remove_cached(const fs::path& stamp) {
  if (const Fd lock = lock_file(stamp, /*wait=*/false)) {
    std::error_code ignored;
    truncate_file(lock, 0, stamp);
    discard(fs::path(stamp).replace_extension());
    fs::remove(stamp, ignored);
  }
}

fs::path stamp_of_key(const std::string& key) {
  return cache_folder() / "agents" / (key + ".stamp");
}

std::mutex used_keys_mutex;
std::set<std::string> used_keys;  ///< By this process.

thread_local std::vector<std::string>* collected_keys = nullptr;

}  // namespace

void clean_cache() {
  const auto now = fs::file_time_type::clock::now();
  std::error_code error;
  for (const fs::directory_entry& stamp :
       fs::directory_iterator(cache_folder() / "agents", error)) {
    if (stamp.path().extension() != ".stamp") {
      continue;
    }
    if (const std::scoped_lock lock(used_keys_mutex);
        used_keys.contains(stamp.path().stem().string())) {
      fs::last_write_time(stamp, now, error);
    }
    if (const auto used = fs::last_write_time(stamp, error);
        !error && used < now - kLongestUnused) {
      remove_cached(stamp);
    }
  }
}

CacheScope::CacheScope() { collected_keys = &keys_; }

void CacheScope::stop_collecting() { collected_keys = nullptr; }

CacheScope::~CacheScope() {
  stop_collecting();
  for (const std::string& key : keys_) {
    try {
      remove_cached(stamp_of_key(key));
      const std::scoped_lock lock(used_keys_mutex);
      used_keys.erase(key);
    } catch (const std::exception& error) {
      report::debug(fmt::format("{} stays in the cache: {}", key, error.what()));
    }
  }
}

std::uintmax_t count_bytes(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    bytes += file_status(entry).value_or(FileStatus()).size;
  }
  return bytes;
}

void discard(const fs::path& folder) {
  std::error_code ignored;
  if (fs::exists(folder)) {
    make_readable_by_all(folder);
    fs::remove_all(folder, ignored);
  }
}

std::int64_t count_entries(const fs::path& folder) {
  std::int64_t count = 0;
  std::error_code error;
  for (auto entry = fs::recursive_directory_iterator(folder, error); entry != end(entry);
       entry.increment(error)) {
    ++count;
  }
  if (is_exhaustion(error_number_of(error))) {
    throw_file_error("read", folder, error);
  }
  return count;
}

std::optional<fs::path> find_cached(const std::string& key) {
  if (!fs::exists(cache_folder() / "agents" / key)) {
    return std::nullopt;
  }
  try {
    return cached_folder(key,
                         [](const fs::path& /*folder*/) { throw InputError("it is not whole"); });
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string cached_text(const std::string& key, const std::function<std::string()>& compute) {
  fs::path store;
  try {
    store = cache_folder() / "facts-1";
  } catch (const HostError&) {
    return compute();
  }
  // The text is stored as the target of a link, which appears whole or not at all.
  const fs::path link = store / Hasher().add(key).hex();
  std::error_code error;
  if (const fs::path known = fs::read_symlink(link, error); !error) {
    return known;
  }
  std::string text = compute();
  if (!text.empty()) {
    const auto count = std::distance(fs::directory_iterator(store, error), {});
    if (count >= kMaxCachedTexts) {
      fs::remove_all(store, error);
    }
    fs::create_directory(store, error);
    fs::create_symlink(text, link, error);
  }
  return text;
}

fs::path cached_folder(const std::string& key, const std::function<void(const fs::path&)>& fill) {
  const fs::path store = cache_folder() / "agents";
  fs::path folder = store / key;
  const fs::path stamp = stamp_of_key(key);
  create_folders(store);
  fs::permissions(store, fs::perms::owner_all);
  const Fd lock = lock_file(stamp, /*wait=*/true);
  fs::last_write_time(stamp, fs::file_time_type::clock::now());
  {
    const std::scoped_lock using_it(used_keys_mutex);
    used_keys.insert(key);
  }
  if (const std::string entries = read_all(lock);
      !entries.empty() && fs::exists(folder) &&
      count_entries(folder) >= parse_number<std::int64_t>(trim(entries)).value_or(0)) {
    return folder;
  }
  static std::once_flag tidied;
  std::call_once(tidied, clean_cache);
  truncate_file(lock, 0, stamp);
  discard(folder);
  create_folders(folder);
  std::vector<std::string>* const collected = std::exchange(collected_keys, nullptr);
  if (collected != nullptr) {
    collected->push_back(key);
  }
  try {
    fill(folder);
  } catch (...) {
    collected_keys = collected;
    discard(folder);
    throw;
  }
  collected_keys = collected;
  write_all(lock, fmt::format("{}\n", count_entries(folder)), stamp);
  return folder;
}

}  // namespace agon::judge
