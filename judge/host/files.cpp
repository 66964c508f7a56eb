#include "judge/host/files.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace agon {

bool is_exhaustion(int error_number) {
  constexpr std::array kErrors{EMFILE, ENFILE, ENOMEM, ENOSPC, EDQUOT, EAGAIN, EFBIG, EIO, ENOBUFS};
  return std::ranges::find(kErrors, error_number) != kErrors.end();
}

void throw_file_error(std::string_view verb, const fs::path& path, int error_number) {
  const std::string what = cat("cannot ", verb, ' ', printable(path.string()));
  if (is_exhaustion(error_number)) {
    throw HostError(what, error_number);
  }
  if (error_number == EEXIST) {
    throw InputError(cat(printable(path.string()),
                         " exists already. Choose another name, or add --force to overwrite it"));
  }
  throw InputError(cat(what, ": ", std::generic_category().message(error_number)));
}

Fd open_file(const fs::path& path, int flags, int mode) {
  Fd file(::open(path.c_str(), flags | O_CLOEXEC, mode));
  if (!file) {
    throw_file_error((flags & O_CREAT) != 0 ? "create" : "open", path, errno);
  }
  return file;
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
  return open_file(path, O_WRONLY | O_CREAT | (overwrite || is_device ? O_TRUNC : O_EXCL));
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
    write_all(open_file(path, O_WRONLY), bytes, path);
    return;
  }
  if (!overwrite && fs::exists(path)) {
    throw_file_error("create", path, EEXIST);
  }
  const fs::path part = cat(path.string(), '.', ::gettid(), ".part");
  try {
    create_folders(path.parent_path());
    const Fd file = open_file(part, O_WRONLY | O_CREAT | O_TRUNC, mode);
    write_all(file, bytes, path);
    if (::fdatasync(file.get()) != 0 || ::rename(part.c_str(), path.c_str()) != 0) {
      throw_file_error("write", path, errno);
    }
  } catch (...) {
    ::unlink(part.c_str());
    throw;
  }
}

std::string read_all(const Fd& file, std::size_t max_bytes) {
  std::string text;
  std::array<char, 4096> chunk;  // NOLINT(*-member-init): read() fills it
  while (true) {
    const ssize_t count = ::read(file.get(), chunk.data(), chunk.size());
    if (count > 0) {
      text.append(chunk.data(), std::min(static_cast<std::size_t>(count), max_bytes - text.size()));
    } else if (count == 0 || errno != EINTR) {
      return text;
    }
  }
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

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw HostError("cannot make a pipe", errno);
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace agon
