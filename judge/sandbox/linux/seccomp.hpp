// The system calls that a sandboxed program may not make.
#pragma once

#include <string>

namespace agon::judge {

/// The filter as BPF instructions, for agon-init to install.
const std::string& seccomp_filter();

}  // namespace agon::judge
