// Files and pipes. A failure is an InputError if the user chose a path that cannot work, and a
// HostError if the machine ran out of something.
#pragma once

#include "judge/host/fd.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace agon {

namespace fs = std::filesystem;

/// Throws the right kind of error for "cannot `verb` `path`".
[[noreturn]] void throw_file_error(std::string_view verb, const fs::path& path, int error_number);

/// Whether an errno value means that the machine ran out of descriptors, memory, processes or disk.
bool is_exhaustion(int error_number);

Fd open_file(const fs::path& path, int flags, int mode = 0666);
void create_folders(const fs::path& folder);

/// Creates a file, and the folders above it. Unless `overwrite`, an existing file is an InputError.
Fd create_file(const fs::path& path, bool overwrite);

/// `path` is for the error message.
void write_all(const Fd& file, std::string_view bytes, const fs::path& path);

/// Writes a whole file that appears at once or not at all.
void write_file(const fs::path& path, std::string_view bytes, bool overwrite, int mode = 0666);

/// Reads to the end, or to an error, keeping the first `max_bytes`.
std::string read_all(const Fd& file, std::size_t max_bytes = std::size_t{1} << 20U);

/// Whether `path` is `folder` or lies under it. Both are canonical.
bool is_within(const fs::path& path, const fs::path& folder);

/// Absolute, and with links resolved as far as the path exists.
fs::path real_path(const fs::path& path);

struct Pipe {
  Fd read;
  Fd write;
};

Pipe make_pipe();

}  // namespace agon
