// Filling a writable folder from a read-only one, and saving it again after a build.
#pragma once

#include "judge/platform/filesystem.hpp"

#include <cstdint>
#include <deque>
#include <set>

namespace agon::judge::init {

enum class Copying : std::uint8_t {
  /// Copies the first files, within the two limits below, and links to the rest. This keeps the
  /// start of a match quick however large the agent is.
  small_files,
  all_as_new,  ///< Every copy has the time of copying, so build tools treat it as changed.
  all_with_times,
};

/// The folder in which the builds of the language table put what they make. It is never written
/// later.
inline constexpr const char* kBuildOutput = ".agon";

inline constexpr int kCopiedMegabytes = 16;
inline constexpr int kCopiedEntries = 500;

/// Copies the content of `from` into the folder `to`, and makes it writable. Links stay links, and
/// special files are left out. Throws filesystem_error.
inline void copy_tree(const fs::path& from, const fs::path& to, Copying how) {
  std::uintmax_t room = std::uintmax_t{kCopiedMegabytes} << 20U;
  int entries = 0;
  // Breadth first, so that the files nearest to the top are the ones that are copied.
  for (std::deque<fs::path> folders{""}; !folders.empty(); folders.pop_front()) {
    const std::set<fs::directory_entry> listed(fs::directory_iterator(from / folders.front()), {});
    for (const fs::directory_entry& entry : listed) {
      const fs::path name = folders.front() / entry.path().filename();
      const bool is_file = fs::is_regular_file(entry.symlink_status());
      const std::uintmax_t bytes = is_file ? entry.file_size() : 0;
      if (entry.is_symlink()) {
        fs::copy_symlink(entry, to / name);
      } else if (how == Copying::small_files &&
                 (bytes > room || ++entries > kCopiedEntries || name == kBuildOutput)) {
        fs::create_symlink(entry, to / name);
      } else if (entry.is_directory()) {
        fs::create_directory(to / name);
        folders.push_back(name);
      } else if (is_file) {
        room -= bytes;
        fs::copy_file(entry, to / name);
        fs::permissions(to / name, static_cast<fs::perms>(0755));
        if (how == Copying::all_with_times) {
          fs::last_write_time(to / name, entry.last_write_time());
        }
      }
    }
  }
}

}  // namespace agon::judge::init
