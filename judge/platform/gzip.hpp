// The gzip format, from zlib. Every browser can unpack it.
#pragma once

#include "judge/platform/files.hpp"

#include <string>
#include <string_view>

namespace agon::judge {

std::string gzip(std::string_view bytes);
/// Only for what gzip() has made.
std::string gunzip(std::string_view packed);

/// A temporary file with the content of a compressed one, open to read. Throws InputError if that
/// is damaged, or holds more than `max_bytes`.
Fd open_compressed(const fs::path& file, std::size_t max_bytes);

}  // namespace agon::judge
