#include "judge/platform/files.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/platform/system.hpp"

#include <agon/protocol/text_file.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace agon::judge {

void Fd::close() {
  if (fd_ >= 0) {
    ::close(release());
  }
}

bool is_exhaustion(int error_number) {
#ifdef EDQUOT
  if (error_number == EDQUOT) {
    return true;
  }
#endif
  constexpr std::array kErrors{EMFILE, ENFILE, ENOMEM, ENOSPC, EAGAIN, EFBIG, EIO, ENOBUFS};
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

void throw_file_error(std::string_view verb, const fs::path& path, const std::error_code& error) {
  throw_file_error(verb, path, error_number_of(error));
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  return std::vector<fs::path>(fs::directory_iterator(folder), fs::directory_iterator());
}

void create_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty() && !fs::create_directories(folder, error) && error) {
    throw_file_error("create the folder", folder,
                     error == std::errc::file_exists ? ENOTDIR : error_number_of(error));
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

void truncate_file(const Fd& file, std::size_t bytes, const fs::path& path) {
  if (::ftruncate(file.get(), static_cast<off_t>(bytes)) != 0) {
    throw HostError("cannot write " + printable(path.string()), errno);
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
  const fs::path part =
      cat(path.string(), '.', derive_number(random_token(), "part") % INT_MAX, ".part");
  try {
    create_folders(path.parent_path());
    replace_file(path, part, bytes, mode);
  } catch (...) {
    std::error_code ignored;
    fs::remove(part, ignored);
    throw;
  }
}

void remove_part_files(const fs::path& path) {
  for (const fs::path& other : list_folder(fs::absolute(path).parent_path())) {
    const std::string number = other.stem().extension();
    if (other.extension() == ".part" && other.stem().stem() == path.filename() && !number.empty() &&
        parse_number<int>(number.substr(1))) {
      fs::remove(other);
    }
  }
}

Fd open_file(const fs::path& path, bool plain_only) {
  Fd file = open_with(path, O_RDONLY, 0, plain_only);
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

bool is_within(const fs::path& path, const fs::path& folder) {
  // NOLINTNEXTLINE(modernize-use-ranges): not every library makes a path a range
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) {
    throw_file_error("reach", path, error);
  }
  return real.has_filename() ? real : real.parent_path();
}

}  // namespace agon::judge
