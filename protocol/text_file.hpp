// Reading a text file that a person may have saved with any editor, on any system.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace agon {

/// The file as UTF-8 with "\n" line ends: a byte order mark is dropped, UTF-16 that has one is
/// converted, and CRLF and CR become LF. Throws InputError if the file cannot be read or holds more
/// than `max_bytes`.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

/// A descriptor, or -1 with the cause in errno. It does not wait for a named pipe's other end.
int open_to_read(const std::string& path);

/// Throws InputError if the open file is larger than `max_bytes`, which is a whole number of MiB.
void require_size_at_most(std::size_t max_bytes, int descriptor, const std::string& path);

/// If the open file is a named pipe, waits for its first bytes. Throws InputError if none come
/// within two seconds, since then no program is likely to write to it.
void await_pipe(int descriptor, const std::string& path);

/// Converts `bytes` from an encoding that iconv knows. Returns nullopt if they are not valid in
/// that encoding. Throws InputError if the encoding is unknown.
std::optional<std::string> to_utf8(std::string bytes, const std::string& encoding);

}  // namespace agon
