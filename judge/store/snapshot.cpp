#include "judge/platform/places.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/snapshot.hpp"

#include <algorithm>
#include <ctime>

namespace agon::judge {
namespace {

constexpr std::chrono::days kKeepUnused{30};
constexpr std::uintmax_t kQuickToHashBytes = 65536;
/// A file is remembered only once it is this old, which is more than any file system's tick.
constexpr std::chrono::seconds kSettleTime{3};
/// When the cache of remembered values reaches this many entries, it is cleared.
constexpr int kMaxFacts = 4096;

template <class Take>
void for_each_chunk(const fs::path& path, Take take) {
  const Fd file = open_file(path, /*plain_only=*/true);
  for (std::string_view chunk; !(chunk = read_chunk(file, path)).empty();) {
    take(chunk);
  }
}

/// A link's target, made relative if it is an absolute path into the folder.
fs::path link_target(const fs::path& link, const fs::path& root) {
  const fs::path target = fs::read_symlink(link);
  return target.is_absolute() && is_within(target, root)
             ? target.lexically_relative(link.parent_path())
             : target;
}

void discard(const fs::path& folder) {
  std::error_code ignored;
  if (fs::exists(folder)) {
    hand_over(folder);
    fs::remove_all(folder, ignored);
  }
}

/// A folder's stamp is its lock, and holds a byte once the folder is whole.
void remove_unused(const fs::path& store) {
  std::error_code error;
  for (const fs::directory_entry& stamp : fs::directory_iterator(store, error)) {
    if (stamp.path().extension() != ".stamp" ||
        fs::file_time_type::clock::now() - kKeepUnused < stamp.last_write_time(error) || error) {
      continue;
    }
    if (const Fd lock = lock_file(stamp, /*wait=*/false)) {
      fs::resize_file(stamp, 0);
      discard(fs::path(stamp).replace_extension());
      fs::remove(stamp, error);
    }
  }
}

}  // namespace

Snapshot::Snapshot(const fs::path& source, const std::vector<fs::path>& excluded) {
  const bool is_folder = fs::is_directory(source);
  root_ = is_folder ? source : source.parent_path();
  const auto add = [&](const fs::directory_entry& entry) {
    entries_.push_back(entry.path().lexically_relative(root_));
    bytes_ += fs::is_regular_file(entry.symlink_status()) ? entry.file_size() : 0;
    if (bytes_ > kMaxAgentBytes || entries_.size() > kMaxAgentFiles) {
      throw InputError(
          fmt::format("{} holds more than {} GiB or {} files. Keep only the agent there; the "
                      "organiser can add data with --mount",
                      source.string(), kMaxAgentBytes >> 30U, kMaxAgentFiles));
    }
  };
  try {
    if (!is_folder) {
      add(fs::directory_entry(source));
      return;
    }
    for (auto entry = fs::recursive_directory_iterator(source); entry != end(entry); ++entry) {
      const fs::path name = entry->path().filename();
      if (name == ".git" || name == "__pycache__" || name == "agon-logs" ||
          std::ranges::count(excluded, entry->path()) > 0) {
        entry.disable_recursion_pending();
      } else if (!fs::is_other(entry->symlink_status())) {
        add(*entry);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw_file_error("read all of", source, error.code().value());
  }
  std::ranges::sort(entries_);
}

std::string Snapshot::hash() const {
  const std::string before = bytes_ < kQuickToHashBytes ? "" : signature();
  if (before.empty()) {
    return hash_content();
  }
  std::string found;
  const std::string known = remembered("hash " + before, [&] {
    found = hash_content();
    return signature() == before ? found : "";
  });
  return known.empty() ? found : known;
}

std::string Snapshot::signature() const {
  const std::chrono::nanoseconds settled =
      std::chrono::system_clock::now().time_since_epoch() - kSettleTime;
  Hasher hasher;
  hasher.add(root_.string());
  for (const fs::path& entry : entries_) {
    const auto status = file_status(root_ / entry);
    if (!status || status->changed_ns > settled.count()) {
      return "";
    }
    hasher.add(fmt::format("{} {} {} {}", entry.string(), status->inode, status->size,
                           status->changed_ns));
  }
  return hasher.hex();
}

std::string Snapshot::hash_content() const {
  Hasher hasher;
  for (const fs::path& entry : entries_) {
    const fs::path path = root_ / entry;
    const fs::file_status status = fs::symlink_status(path);
    hasher.add(entry.string())
        .add(fs::is_symlink(status) ? "link" : "")
        .add(fs::is_directory(status) ? "folder" : "");
    if (fs::is_symlink(status)) {
      hasher.add(link_target(path, root_).string());
    } else if (fs::is_regular_file(status)) {
      for_each_chunk(path, [&](std::string_view chunk) { hasher.add(chunk); });
    }
    hasher.add("");
  }
  return hasher.hex();
}

void Snapshot::copy_to(const fs::path& folder) const {
  for (const fs::path& entry : entries_) {
    const fs::path from = root_ / entry;
    const fs::path to = folder / entry;
    if (fs::is_symlink(from)) {
      fs::create_symlink(link_target(from, root_), to);
    } else if (fs::is_directory(from)) {
      create_folders(to);
    } else {
      const Fd copy = create_file(to, /*overwrite=*/false);
      for_each_chunk(from, [&](std::string_view chunk) { write_all(copy, chunk, to); });
    }
  }
  hand_over(folder);
}

bool is_too_large(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;
  std::error_code error;  // A build is changing the folder meanwhile.
  for (auto entry = fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied, error);
       entry != end(entry); entry.increment(error)) {
    bytes += file_status(*entry).value_or(FileStatus()).disk_bytes;
    if (bytes > kMaxAgentBytes || ++files > kMaxAgentFiles) {
      return true;
    }
  }
  return false;
}

std::string remembered(const std::string& key, const std::function<std::string()>& work_out) {
  fs::path store;
  try {
    store = cache_folder() / "facts-1";
  } catch (const HostError&) {
    return work_out();
  }
  // A fact is the target of a link, which appears whole or not at all.
  const fs::path link = store / Hasher().add(key).hex();
  std::error_code error;
  if (const fs::path known = fs::read_symlink(link, error); !error) {
    return known;
  }
  std::string fact = work_out();
  if (!fact.empty()) {
    const auto facts = std::distance(fs::directory_iterator(store, error), {});
    if (facts >= kMaxFacts) {
      fs::remove_all(store, error);
    }
    fs::create_directory(store, error);
    fs::create_symlink(fact, link, error);
  }
  return fact;
}

fs::path cached_folder(const std::string& key, const std::function<void(const fs::path&)>& fill) {
  const fs::path store = cache_folder() / "agents";
  fs::path folder = store / key;
  const fs::path stamp = store / (key + ".stamp");
  create_folders(store);
  fs::permissions(store, fs::perms::owner_all);
  const Fd lock = lock_file(stamp, /*wait=*/true);
  fs::last_write_time(stamp, fs::file_time_type::clock::now());
  if (fs::file_size(stamp) > 0 && fs::exists(folder)) {
    return folder;
  }
  remove_unused(store);
  fs::resize_file(stamp, 0);
  discard(folder);
  create_folders(folder);
  try {
    fill(folder);
  } catch (...) {
    discard(folder);
    throw;
  }
  write_all(lock, "\n", stamp);
  return folder;
}

}  // namespace agon::judge
