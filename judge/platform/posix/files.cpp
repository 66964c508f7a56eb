#include "judge/platform/system.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>

namespace agon::judge {

Fd open_with(const fs::path& path, int flags, int mode, bool plain_only) {
  flags |= plain_only ? O_NOFOLLOW | O_NONBLOCK : 0;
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

void replace_file(const fs::path& path, const fs::path& part, std::string_view bytes, int mode) {
  // The file has no name until it is complete, so a killed program leaves nothing behind. Network
  // file systems and macOS have no unnamed files.
#ifdef O_TMPFILE
  const Fd unnamed(
      ::open(fs::absolute(part).parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
#else
  const Fd unnamed;
#endif
  const Fd named = unnamed ? Fd() : open_with(part, O_WRONLY | O_CREAT | O_EXCL, mode);
  write_all(unnamed ? unnamed : named, bytes, path);
  sync_file(unnamed ? unnamed : named, path);
  if ((unnamed && ::linkat(AT_FDCWD, cat("/proc/self/fd/", unnamed.get()).c_str(), AT_FDCWD,
                           part.c_str(), AT_SYMLINK_FOLLOW) != 0) ||
      ::rename(part.c_str(), path.c_str()) != 0) {
    throw_file_error("write", path, errno);
  }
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
  if (::fsync(file.get()) != 0) {
    throw HostError("cannot write " + path.string(), errno);
  }
}

bool move_if_absent(const fs::path& source, const fs::path& target) {
  // Network file systems cannot rename without replacing, and some others cannot link.
#ifdef __APPLE__
  const bool renamed = ::renamex_np(source.c_str(), target.c_str(), RENAME_EXCL) == 0;
#else
  const bool renamed =
      ::renameat2(AT_FDCWD, source.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) == 0;
#endif
  const bool moved = renamed || ::link(source.c_str(), target.c_str()) == 0;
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
#ifdef __APPLE__
  const std::pair times(in_ns(status.st_mtimespec), in_ns(status.st_ctimespec));
#else
  const std::pair times(in_ns(status.st_mtim), in_ns(status.st_ctim));
#endif
  return FileStatus{status.st_size, status.st_blocks * S_BLKSIZE, times.first, times.second,
                    status.st_ino};
}

bool is_closed_by_writers([[maybe_unused]] const fs::path& path) {
#ifdef F_SETSIG
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // The kernel refuses a read lease while there is a writer. If one opens the file during our
  // lease, the kernel sends a signal, so we choose one that is ignored.
  return file && ::fcntl(file.get(), F_SETSIG, SIGURG) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_RDLCK) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_UNLCK) == 0;
#else
  return false;
#endif
}

void make_readable_by_all(const fs::path& folder) {
  const auto change = [&](const fs::path& path) {
    if (::lchown(path.c_str(), ::geteuid(), ::getegid()) != 0 ||
        (!fs::is_symlink(path) && ::chmod(path.c_str(), 0755) != 0)) {
      throw_file_error("take over", path, errno);
    }
  };
  change(folder);
  std::ranges::for_each(fs::recursive_directory_iterator(folder), change);
}

std::vector<std::string> match_pattern(const fs::path& folder, const std::string& pattern) {
  std::string escaped = folder;
  for (const std::string special : {"\\", "*", "?", "["}) {
    boost::replace_all(escaped, special, '\\' + special);
  }
  glob_t found{};
  const fs::path whole = fs::path(escaped) / pattern;
  ::glob(whole.c_str(), 0, nullptr, &found);  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

}  // namespace agon::judge
