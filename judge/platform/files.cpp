#include "judge/platform/files.hpp"

#include <agon/protocol/text_file.hpp>

#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace agon::judge {

namespace {

Fd open_with(const fs::path& path, int flags, int mode = 0666) {
  // Opening a named pipe would otherwise wait for its other end for ever.
  Fd file(::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, mode));
  if (!file && errno == EWOULDBLOCK) {  // Someone holds a lease on the file.
    file = Fd(::open(path.c_str(), flags | O_CLOEXEC, mode));
  }
  if (!file && errno == ENXIO && fs::is_fifo(path)) {
    throw InputError(fmt::format("{} is a pipe that no program reads. Give the name of a file",
                                 printable(path.string())));
  }
  if (!file) {
    throw_file_error((flags & O_CREAT) != 0 ? "create" : "open", path, errno);
  }
  ::fcntl(file.get(), F_SETFL, flags);
  return file;
}

}  // namespace

void Fd::close() {
  if (fd_ >= 0) {
    ::close(release());
  }
}

bool is_exhaustion(int error_number) {
  constexpr std::array kErrors{EMFILE, ENFILE, ENOMEM, ENOSPC, EDQUOT, EAGAIN, EFBIG, EIO, ENOBUFS};
  return std::ranges::find(kErrors, error_number) != kErrors.end();
}

void throw_file_error(std::string_view verb, const fs::path& path, int error_number) {
  const std::string what = fmt::format("cannot {} {}", verb, printable(path.string()));
  if (is_exhaustion(error_number)) {
    throw HostError(what, error_number);
  }
  if (error_number == EEXIST) {
    throw InputError(
        fmt::format("{} exists already. Choose another name, or add --force to overwrite it",
                    printable(path.string())));
  }
  throw InputError(fmt::format("{}: {}", what, std::generic_category().message(error_number)));
}

void create_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty() && !fs::create_directories(folder, error) && error) {
    throw_file_error("create the folder", folder,
                     error.value() == EEXIST ? ENOTDIR : error.value());
  }
}

Fd create_file(const fs::path& path, bool overwrite) {
  create_folders(path.parent_path());
  // A device such as /dev/null exists, but holds nothing to lose.
  const bool is_device = fs::is_character_file(path);
  return open_with(path, O_WRONLY | O_CREAT | (overwrite || is_device ? O_TRUNC : O_EXCL));
}

void write_all(const Fd& file, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (const int error = errno; error != EINTR) {
      throw HostError("cannot write " + printable(path.string()), error);
    }
  }
}

void write_file(const fs::path& path, std::string_view bytes, bool overwrite, int mode) {
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    write_all(open_with(path, O_WRONLY), bytes, path);
    return;
  }
  if (!overwrite && fs::exists(path)) {
    throw_file_error("create", path, EEXIST);
  }
  const fs::path part = fmt::format("{}.{}.part", path.string(), ::gettid());
  try {
    create_folders(path.parent_path());
    // The file has no name until it is whole, so a killed program leaves no part behind. Network
    // file systems have no such files.
    const Fd unnamed(
        ::open(fs::absolute(part).parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
    ::unlink(part.c_str());
    const Fd named = unnamed ? Fd() : open_with(part, O_WRONLY | O_CREAT | O_TRUNC, mode);
    write_all(unnamed ? unnamed : named, bytes, path);
    sync_file(unnamed ? unnamed : named, path);
    if ((unnamed && ::linkat(AT_FDCWD, path_of(unnamed).parent_path().c_str(), AT_FDCWD,
                             part.c_str(), AT_SYMLINK_FOLLOW) != 0) ||
        ::rename(part.c_str(), path.c_str()) != 0) {
      throw_file_error("write", path, errno);
    }
  } catch (...) {
    ::unlink(part.c_str());
    throw;
  }
}

Fd open_file(const fs::path& path, bool plain_only) {
  Fd file = open_with(path, O_RDONLY | (plain_only ? O_NOFOLLOW | O_NONBLOCK : 0));
  if (!plain_only) {
    await_pipe(file.get(), path);
  }
  return file;
}

std::string_view read_chunk(const Fd& file, const fs::path& path) {
  thread_local std::array<char, 65536> chunk;
  const ssize_t size = ::read(file.get(), chunk.data(), chunk.size());
  if (size < 0) {
    throw_file_error("read", path, errno);
  }
  return {chunk.data(), static_cast<std::size_t>(size)};
}

std::string read_all(const Fd& file, std::size_t max_bytes) {
  std::string text;
  std::array<char, 4096> chunk;  // NOLINT(*-member-init): read() fills it
  for (ssize_t count = 0; (count = ::read(file.get(), chunk.data(),
                                          std::min(chunk.size(), max_bytes - text.size()))) > 0;) {
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return text;
}

Fd lock_file(const fs::path& path, bool wait, int mode) {
  Fd file = open_with(path, O_RDWR | O_CREAT | O_APPEND, mode);
  if (::flock(file.get(), LOCK_EX | (wait ? 0 : LOCK_NB)) == 0) {
    return file;
  }
  if (const int error = errno; error != EWOULDBLOCK) {
    throw HostError(fmt::format(
        "cannot lock {}: {}. Choose a folder on a file system that has locks, with --out, or "
        "with AGON_CACHE for the cache. Lustre has them with the mount option flock",
        path.string(), std::generic_category().message(error)));
  }
  return {};
}

void sync_file(const Fd& file, const fs::path& path) {
  if (::fdatasync(file.get()) != 0) {
    throw HostError("cannot write " + path.string(), errno);
  }
}

bool move_if_absent(const fs::path& source, const fs::path& target) {
  // Network file systems cannot rename without replacing, and some others cannot link.
  const bool moved =
      ::renameat2(AT_FDCWD, source.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) == 0 ||
      ::link(source.c_str(), target.c_str()) == 0;
  if (const int error = errno; !moved && !fs::exists(fs::symlink_status(target))) {
    throw HostError("cannot create " + target.string(), error);
  }
  ::unlink(source.c_str());
  return moved;
}

std::optional<FileStatus> file_status(const fs::path& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) {
    return std::nullopt;
  }
  const auto in_ns = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return FileStatus{status.st_size, status.st_blocks * S_BLKSIZE, in_ns(status.st_mtim),
                    in_ns(status.st_ctim), status.st_ino};
}

DiskUse disk_use(const Fd& folder) {
  struct statvfs status{};
  ::fstatvfs(folder.get(), &status);
  return {static_cast<std::int64_t>((status.f_blocks - status.f_bfree) * status.f_frsize),
          static_cast<std::int64_t>(status.f_files - status.f_ffree)};
}

fs::path path_of(const Fd& file) { return fmt::format("/proc/self/fd/{}/", file.get()); }

bool is_closed_by_writers(const fs::path& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // The kernel refuses a read lease while there is a writer. If one opens the file during our
  // lease, the kernel sends a signal, so we choose one that is ignored.
  return file && ::fcntl(file.get(), F_SETSIG, SIGURG) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_RDLCK) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_UNLCK) == 0;
}

void hand_over(const fs::path& folder, std::optional<unsigned> user) {
  const auto change = [&](const fs::path& path) {
    if (::lchown(path.c_str(), user.value_or(::geteuid()), user.value_or(::getegid())) != 0 ||
        (!fs::is_symlink(path) && ::chmod(path.c_str(), 0755) != 0)) {
      throw_file_error("take over", path, errno);
    }
  };
  change(folder);
  std::ranges::for_each(fs::recursive_directory_iterator(folder), change);
}

std::vector<std::string> match_pattern(const std::string& pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), 0, nullptr, &found);  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) {
    throw_file_error("reach", path, error.value());
  }
  return real.has_filename() ? real : real.parent_path();
}

}  // namespace agon::judge
