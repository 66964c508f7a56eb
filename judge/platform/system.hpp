// What posix/ and windows/ each provide to the other files of this folder. They also implement the
// parts of files.hpp, locations.hpp, process.hpp and event_loop.hpp that differ between systems.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge {

/// `flags` are those of open(). No child inherits the file. With `plain_only`, it neither follows a
/// link nor waits for a pipe. Throws as throw_file_error() does.
Fd open_with(const fs::path& path, int flags, int mode = 0666, bool plain_only = false);

/// Replaces `path` by a whole file, in one step. `part` is a free name beside it.
void replace_file(const fs::path& path, const fs::path& part, std::string_view bytes, int mode);

/// The folders to try for the cache, in order.
std::vector<std::string> usual_cache_folders();
/// Makes `folder`, and tells whether it belongs to this user alone.
bool make_private_folder(const fs::path& folder);

/// The program that `path` names, which on Windows may lack its ending.
std::optional<fs::path> program_at(const fs::path& path);

/// Each as NAME=VALUE.
std::vector<std::string> environment_entries();

bool is_terminal(int descriptor);
/// 0 if it is unknown.
int terminal_rows();
/// Makes keys arrive one at a time, and not be shown.
void begin_raw_input();
/// A signal handler may call it.
void end_raw_input();
/// What has been typed, within `wait_ms` unless that is negative. Nothing if the terminal has gone.
std::optional<std::string> read_typed(int wait_ms);

}  // namespace agon::judge
