// What to tell a user whose sandbox does not start.
#pragma once

#include "judge/platform/files.hpp"

#include <string>
#include <string_view>

namespace agon::judge {

/// The value in a file under /proc; empty if there is no such file.
std::string kernel_setting(const fs::path& path);

/// The error message for a sandbox that did not start: `cause`, and the remedy that fits the
/// machine whose files are under `root`. `bwrap` is the program that was tried.
std::string explain_sandbox_failure(std::string_view cause, const fs::path& bwrap,
                                    const fs::path& root = "/");

}  // namespace agon::judge
