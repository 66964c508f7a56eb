// The interpreters on the organiser's PATH that live outside the system's folders: a virtual
// environment, pyenv, conda, nvm, a JDK. Sandboxes get those parts of them that hold programs and
// libraries. Nothing that a contestant wrote has a say in this.
#pragma once

#include "judge/host/files.hpp"

#include <string>
#include <vector>

namespace agon {

struct Toolchains {
  std::vector<fs::path> paths;    ///< To be seen read-only, each at its own place.
  std::vector<std::string> bins;  ///< To go first on the sandbox's PATH.
  std::string python_packages;    ///< The user's own site-packages, if Python uses one.
};

/// Found once; it asks python3, which takes a moment.
const Toolchains& host_toolchains();

}  // namespace agon
