// Running an agent's `build` command.
#pragma once

#include "judge/sandbox/launch.hpp"

#include <string>

namespace agon::judge {

/// Changes when the SDK that builds link against does.
std::string sdk_version_stamp();

/// Runs `launch`, with the SDK on the compiler's paths and `folder` writable as its working folder.
/// If it fails or passes a limit, throws an InputError that holds its output.
void run_build(Launch launch, const fs::path& folder, int limit_ms);

}  // namespace agon::judge
