#include "judge/platform/system.hpp"
#include "judge/platform/windows/handles.hpp"

#include <shlwapi.h>

#include <algorithm>

namespace agon::judge {
namespace {

/// As on other systems, a file that is open may still be read, written, renamed and removed.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Fd open_handle(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD options,
               int flags = 0) {
  return descriptor_of(
      ::CreateFileW(path.wstring().c_str(), access, sharing, nullptr, creation, options, nullptr),
      flags);
}

DWORD creation_for(int flags) {
  if ((flags & O_CREAT) == 0) {
    return OPEN_EXISTING;
  }
  if ((flags & O_EXCL) != 0) {
    return CREATE_NEW;
  }
  return (flags & O_TRUNC) != 0 ? CREATE_ALWAYS : OPEN_ALWAYS;
}

bool move_file(const fs::path& source, const fs::path& target, DWORD options) {
  return ::MoveFileExW(source.wstring().c_str(), target.wstring().c_str(), options) != 0;
}

}  // namespace

Fd open_with(const fs::path& path, int flags, int /*mode*/, bool /*plain_only*/) {
  const DWORD access = ((flags & O_WRONLY) != 0 ? 0 : GENERIC_READ) |
                       ((flags & (O_WRONLY | O_RDWR)) != 0 ? GENERIC_WRITE : 0);
  Fd file = open_handle(path, access, kShareAll, creation_for(flags), FILE_ATTRIBUTE_NORMAL,
                        flags & O_APPEND);
  if (!file) {
    throw_file_error((flags & O_CREAT) != 0 ? "create" : "open", path, last_error());
  }
  return file;
}

void replace_file(const fs::path& path, const fs::path& part, std::string_view bytes, int mode) {
  Fd file = open_with(part, O_WRONLY | O_CREAT | O_EXCL, mode);
  write_all(file, bytes, path);
  sync_file(file, path);
  file.close();
  // Windows refuses while any program, such as a virus scanner, is reading either file.
  constexpr int kTries = 50;
  constexpr int kPauseMs = 20;
  for (int tries = 1; !move_file(part, path, MOVEFILE_REPLACE_EXISTING); ++tries) {
    if (tries == kTries) {
      throw_file_error("write", path, last_error());
    }
    ::Sleep(kPauseMs);
  }
}

Fd lock_file(const fs::path& path, bool wait, int mode) {
  Fd file = open_with(path, O_RDWR | O_CREAT | O_APPEND, mode);
  // Others cannot read a locked byte, so the lock is on one far beyond the file's end.
  OVERLAPPED range{};
  range.OffsetHigh = 1U << 30U;
  const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (::LockFileEx(handle_of(file.get()), how, 0, 1, 0, &range) != 0) {
    return file;
  }
  if (const std::error_code error = last_error(); error.value() != ERROR_LOCK_VIOLATION) {
    throw HostError(fmt::format("cannot lock {}: {}", path.string(), error.message()));
  }
  return {};
}

void sync_file(const Fd& file, const fs::path& path) {
  if (::_commit(file.get()) != 0) {
    throw HostError("cannot write " + path.string(), errno);
  }
}

bool move_if_absent(const fs::path& source, const fs::path& target) {
  if (move_file(source, target, 0)) {
    return true;
  }
  if (const std::error_code error = last_error(); !fs::exists(target)) {
    throw HostError("cannot create " + target.string(), error_number_of(error));
  }
  fs::remove(source);
  return false;
}

std::optional<FileStatus> file_status(const fs::path& path) {
  const Fd file = open_handle(path, FILE_READ_ATTRIBUTES, kShareAll, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  BY_HANDLE_FILE_INFORMATION about{};
  FILE_BASIC_INFO times{};
  if (!file || ::GetFileInformationByHandle(handle_of(file.get()), &about) == 0 ||
      ::GetFileInformationByHandleEx(handle_of(file.get()), FileBasicInfo, &times, sizeof times) ==
          0) {
    return std::nullopt;
  }
  constexpr std::int64_t kTicksBefore1970 = 116'444'736'000'000'000;
  constexpr int kTickNs = 100;
  const auto in_ns = [](LARGE_INTEGER time) {
    return (time.QuadPart - kTicksBefore1970) * kTickNs;
  };
  const std::int64_t size = std::int64_t{about.nFileSizeHigh} << 32U | about.nFileSizeLow;
  return FileStatus{size, size, in_ns(times.LastWriteTime),
                    in_ns(times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime),
                    std::uint64_t{about.nFileIndexHigh} << 32U | about.nFileIndexLow};
}

bool is_closed_by_writers(const fs::path& path) {
  return static_cast<bool>(
      open_handle(path, GENERIC_READ, kShareAll & ~FILE_SHARE_WRITE, OPEN_EXISTING, 0));
}

// A file takes the permissions of its folder, and any file may be executed.
void make_readable_by_all(const fs::path& /*folder*/) {}

std::vector<std::string> match_pattern(const fs::path& folder, const std::string& pattern) {
  const fs::path wanted = pattern;
  std::vector<std::string> paths{wanted.is_absolute() ? wanted.root_path() : folder};
  for (const fs::path& part : wanted.relative_path()) {
    for (const fs::path parent : std::exchange(paths, {})) {
      std::error_code none;
      if (fs::exists(parent / part, none)) {
        paths.push_back(parent / part);
        continue;
      }
      for (const fs::path& path : fs::directory_iterator(parent, none)) {
        if (!path.filename().string().starts_with('.') &&
            ::PathMatchSpecW(path.filename().wstring().c_str(), part.wstring().c_str()) != 0) {
          paths.push_back(path);
        }
      }
    }
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace agon::judge
