// Translates commands for Windows. Manifests and scripts write them for Linux, where contests run.
#pragma once

#include "judge/platform/process.hpp"

namespace agon::judge {

/// The same command for Windows. Its first word is the program's whole path, found from `folder` or
/// in the folders that `path` lists. Throws InputError if there is no such program.
Command command_for_windows(Command command, const fs::path& folder, const std::string& path);

}  // namespace agon::judge
