// The files of an agent or a game, to be hashed and copied.
//
// A sandbox sees a copy, never the original. So an edit in mid-tournament changes nothing, and no
// link is followed out of a folder.
#pragma once

#include "judge/platform/files.hpp"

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

  [[nodiscard]] std::int64_t size() const { return std::ssize(entries_); }  ///< Files and folders.
  [[nodiscard]] std::uintmax_t bytes() const { return bytes_; }

  /// Copies the files into an empty folder, where anyone can read them. Links stay links.
  void copy_to(const fs::path& folder) const;

  /// Equal for two snapshots whose files differ only in their names and line ends, or in junk files
  /// and agent.toml. Empty if there are no other files.
  [[nodiscard]] std::string fingerprint() const;

  // Neither the kernel nor the shell can run a script with CRLF line ends, and compilers cannot
  // read UTF-16.
  [[nodiscard]] bool has_windows_scripts() const;
  /// Changes the files, so call it only on a copy.
  void convert_windows_scripts() const;

 private:
  [[nodiscard]] std::string hash_content() const;

  /// A hash of each entry's inode, size and time of change. Empty if an entry is so new that a
  /// second change could get the same time.
  [[nodiscard]] std::string signature() const;

  std::uintmax_t bytes_ = 0;
  fs::path root_;
  std::vector<fs::path> entries_;  ///< Relative to root_, sorted.
};

/// Whether macOS or Windows made a file or folder of this name by itself.
bool is_junk_file(const fs::path& name);

/// A text that changes when anything at or under `path` changes. It reads no file's content.
std::string change_stamp(const fs::path& path);

/// Whether a folder holds more than an agent may.
bool is_too_large(const fs::path& folder);

inline constexpr std::uintmax_t kMaxAgentBytes = std::uintmax_t{2} << 30U;
inline constexpr std::size_t kMaxAgentFiles = 100'000;

}  // namespace agon::judge
