// Copies of agents' files, kept in the user's cache by content.
//
// A sandbox sees the copy, never the original: so an edit in mid-tournament changes nothing, and no
// link is followed out of a folder. Copies that nobody has used for a month are removed.
#pragma once

#include "judge/platform/files.hpp"

#include <functional>
#include <string>
#include <vector>

namespace agon::judge {

/// A file, or the content of a folder.
class Snapshot {
 public:
  /// Leaves out `excluded`, version control and Python's caches. Throws InputError if it is too
  /// large.
  Snapshot(const fs::path& source, const std::vector<fs::path>& excluded);

  /// Large files are read only if they have changed since a judge last hashed them.
  [[nodiscard]] std::string hash() const;

  /// Into an empty folder, readable by anyone. Links stay links.
  void copy_to(const fs::path& folder) const;

 private:
  [[nodiscard]] std::string hash_content() const;

  /// Stands for what the file system says of every entry, which any change alters. Empty if an
  /// entry is so new that a second change could get the same time.
  [[nodiscard]] std::string signature() const;

  std::uintmax_t bytes_ = 0;
  fs::path root_;
  std::vector<fs::path> entries_;  ///< Relative to root_, sorted.
};

/// The cache's folder for `key`. If it is not there yet, `fill` is called on an empty one, under a
/// lock that other judges respect; if `fill` throws, nothing is kept.
fs::path cached_folder(const std::string& key, const std::function<void(const fs::path&)>& fill);

/// What `work_out` gave when a judge last called it for `key`, or else what it gives now. It is
/// kept in the cache, unless it is empty or there is no cache.
std::string remembered(const std::string& key, const std::function<std::string()>& work_out);

/// Whether a folder holds more than an agent may.
bool is_too_large(const fs::path& folder);

inline constexpr std::uintmax_t kMaxAgentBytes = std::uintmax_t{2} << 30U;
inline constexpr std::size_t kMaxAgentFiles = 100'000;

}  // namespace agon::judge
