// Messages for the person who runs the judge, through spdlog. All go to standard error.
#pragma once

#include <string>
#include <string_view>

namespace agon::judge::report {

/// Whether standard output is a terminal that wants colour.
bool wants_color();
/// Whether standard input and output are both a terminal.
bool is_interactive();

/// Also shows debug() messages.
void set_verbose();
/// Also writes every message to `path`, with its time, level and match. At 10 MiB the file is
/// renamed, and the last three such files are kept. Throws InputError if it cannot be written.
void add_file(const std::string& path);
/// Names the match that this thread's later messages are about; empty for none.
void set_match(std::string_view id);

void debug(std::string_view text);
void info(std::string_view text);
void warning(std::string_view text);
/// A warning that is left out if it is among the last few that this function was given.
void warning_once(std::string_view text);
void error(std::string_view text);

/// Whether status() shows anything: standard error is a terminal.
bool is_live();

/// Replaces the progress line; an empty text removes it. Other messages remove it too.
void status(std::string_view text);

}  // namespace agon::judge::report
