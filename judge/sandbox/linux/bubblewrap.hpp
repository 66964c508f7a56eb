// The sandbox's view of the machine, as a bubblewrap command line.
#pragma once

#include "judge/sandbox/launch.hpp"

#include <string>
#include <string_view>

namespace agon::judge {

/// The command that runs `launch` under agon-init, in a sandbox if it asks for one.
Command supervised_command(const Launch& launch);

/// The error message for a sandbox that did not start: `cause`, and the remedy that fits this
/// machine.
std::string explain_sandbox_failure(std::string_view cause);

}  // namespace agon::judge
