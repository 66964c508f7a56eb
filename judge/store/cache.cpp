#include "judge/platform/places.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"

#include <mutex>

namespace agon::judge {
namespace {

constexpr std::chrono::days kKeepUnused{30};
/// When the cache of texts reaches this many entries, it is cleared.
constexpr int kMaxCachedTexts = 4096;

/// Each cached folder has a .stamp file. That file is the folder's lock, its time is that of the
/// last use, and it holds the number of entries once the folder is complete.
void remove_unused(const fs::path& store) {
  std::error_code error;
  for (const fs::directory_entry& stamp : fs::directory_iterator(store, error)) {
    if (stamp.path().extension() != ".stamp" ||
        fs::file_time_type::clock::now() - kKeepUnused < stamp.last_write_time(error) || error) {
      continue;
    }
    if (const Fd lock = lock_file(stamp, /*wait=*/false)) {
      truncate_file(lock, 0, stamp);
      discard(fs::path(stamp).replace_extension());
      fs::remove(stamp, error);
    }
  }
}

}  // namespace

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
  const fs::path stamp = store / (key + ".stamp");
  create_folders(store);
  fs::permissions(store, fs::perms::owner_all);
  const Fd lock = lock_file(stamp, /*wait=*/true);
  fs::last_write_time(stamp, fs::file_time_type::clock::now());
  if (const std::string entries = read_all(lock);
      !entries.empty() && fs::exists(folder) &&
      count_entries(folder) >= parse_number<std::int64_t>(trim(entries)).value_or(0)) {
    return folder;
  }
  static std::once_flag tidied;
  std::call_once(tidied, remove_unused, store);
  truncate_file(lock, 0, stamp);
  discard(folder);
  create_folders(folder);
  try {
    fill(folder);
  } catch (...) {
    discard(folder);
    throw;
  }
  write_all(lock, fmt::format("{}\n", count_entries(folder)), stamp);
  return folder;
}

}  // namespace agon::judge
