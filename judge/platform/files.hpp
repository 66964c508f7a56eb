// Files. A failure is an InputError if the user chose a path that cannot work, and a HostError if
// the machine ran out of something.
#pragma once

#include "judge/platform/filesystem.hpp"
#include "judge/platform/text.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace agon::judge {

/// An owned file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(other.release()) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() { close(); }

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  int release() { return std::exchange(fd_, -1); }
  void close();

 private:
  int fd_ = -1;
};

/// Throws "cannot `verb` `path`": a HostError if is_exhaustion(), and otherwise an InputError.
[[noreturn]] void throw_file_error(std::string_view verb, const fs::path& path, int error_number);
[[noreturn]] void throw_file_error(std::string_view verb, const fs::path& path,
                                   const std::error_code& error);

/// Whether an errno value means that the machine ran out of descriptors, memory, processes or disk.
bool is_exhaustion(int error_number);

/// Opens a file to read. A named pipe that stays silent is an InputError. With `plain_only`, it
/// neither follows a link nor waits for a pipe.
Fd open_file(const fs::path& path, bool plain_only = false);
/// The next bytes, at most 64 KiB; empty at the end. The view lasts until this thread's next call.
std::string_view read_chunk(const Fd& file, const fs::path& path);
/// Reads to the end, to an error or to `max_bytes`, whichever comes first.
std::string read_all(const Fd& file, std::size_t max_bytes = std::size_t{1} << 20U);

/// The paths in a folder, in no order. Throws filesystem_error.
std::vector<fs::path> list_folder(const fs::path& folder);
void create_folders(const fs::path& folder);
/// Creates a file, and the folders above it. Unless `overwrite`, an existing file is an InputError.
Fd create_file(const fs::path& path, bool overwrite);
/// Opens or creates a file to read and append to, and locks it until it is closed. If another
/// process holds the lock, this waits or else returns an empty Fd.
Fd lock_file(const fs::path& path, bool wait, int mode = 0666);

// In these three, `path` is only for the error message.
void write_all(const Fd& file, std::string_view bytes, const fs::path& path);
void truncate_file(const Fd& file, std::size_t bytes, const fs::path& path);
/// Waits until all that was written is on the disk.
void sync_file(const Fd& file, const fs::path& path);

/// Writes a whole file that appears at once or not at all.
void write_file(const fs::path& path, std::string_view bytes, bool overwrite, int mode = 0666);
/// Removes each PATH.NUMBER.part. write_file() leaves such a file if the program is killed. Call it
/// only if no other process is writing `path`.
void remove_part_files(const fs::path& path);
/// Moves a file in one step, unless `target` exists. Then it removes `source` and returns false.
bool move_if_absent(const fs::path& source, const fs::path& target);

struct FileStatus {
  std::int64_t size = 0;
  std::int64_t disk_bytes = 0;
  std::int64_t modified_ns = 0;  ///< Since 1970.
  std::int64_t changed_ns = 0;   ///< Of any change. Unlike `modified_ns`, no program can set it.
  std::uint64_t inode = 0;
};
/// Nothing if the file has gone. A link is not followed.
std::optional<FileStatus> file_status(const fs::path& path);

/// Whether the file exists and no process has it open for writing. On macOS, which cannot tell,
/// it is false.
bool is_closed_by_writers(const fs::path& path);

/// Gives a folder and all in it to this user, and lets anyone read and execute it. It follows no
/// link.
void make_readable_by_all(const fs::path& folder);

/// The paths that match a shell pattern, sorted. A relative pattern starts at `folder`.
std::vector<std::string> match_pattern(const fs::path& folder, const std::string& pattern);

/// Whether `path` is `folder` or lies under it. Both are canonical.
bool is_within(const fs::path& path, const fs::path& folder);
/// Absolute, and with links resolved as far as the path exists.
fs::path real_path(const fs::path& path);

}  // namespace agon::judge
