// Messages for the person running the judge. All go to standard error.
#pragma once

#include <string_view>

namespace agon::report {

/// Whether to use colour on a descriptor: it is a terminal, and NO_COLOR is unset.
bool wants_color(int fd);

void set_verbose(bool verbose);

/// Shown with --verbose only.
void debug(std::string_view text);
void info(std::string_view text);
void warning(std::string_view text);
void error(std::string_view text);

/// Whether status() shows anything: standard error is a terminal.
bool is_live();

/// Replaces the progress line; an empty text removes it. Other messages remove it too.
void status(std::string_view text);

}  // namespace agon::report
