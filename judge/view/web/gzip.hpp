// The gzip format, from zlib. Every browser can unpack it.
#pragma once

#include <string>
#include <string_view>

namespace agon::judge::web {

std::string gzip(std::string_view bytes);
/// Only for what gzip() has made.
std::string gunzip(std::string_view packed);

}  // namespace agon::judge::web
