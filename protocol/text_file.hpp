// Reading a text file that a person saved.
#pragma once

#include <cstddef>
#include <string>

namespace agon {

/// The file as UTF-8 with "\n" line ends: a byte order mark is dropped, UTF-16 that has one is
/// converted, and CRLF and CR become LF. Throws InputError if the file cannot be read or holds more
/// than `max_bytes`.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

}  // namespace agon
