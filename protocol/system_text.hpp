// The part of reading a text file that differs between systems. system_text.cpp also has
// await_pipe() and to_utf8() of text_file.hpp.
#pragma once

#include <string>

namespace agon::detail {

/// A descriptor, or -1 with the cause in errno. It does not wait for a named pipe's other end.
int open_to_read(const std::string& path);

}  // namespace agon::detail
