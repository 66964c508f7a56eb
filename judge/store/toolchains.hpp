// The interpreters on the organiser's PATH that live outside the system's folders: a virtual
// environment, pyenv, conda, nvm, a JDK. Sandboxes get those parts of them that hold programs and
// libraries. No contestant can name a path here.
#pragma once

#include "judge/platform/files.hpp"

#include <string>
#include <vector>

namespace agon::judge {

struct Toolchains {
  std::vector<fs::path> paths;    ///< To be seen read-only, each at its own place.
  std::vector<std::string> bins;  ///< To go first on the sandbox's PATH.
  std::string python_packages;    ///< For PYTHONPATH: Agon's package, and the user's own.
};

/// Found once; it asks python3, which takes a moment.
const Toolchains& host_toolchains();

/// The same with a Python that runs the SDK. Throws HostError if there is none.
const Toolchains& sdk_toolchains();

}  // namespace agon::judge
