// The compilers and runtimes on the organiser's machine, wherever they were installed: by the
// system, rustup, conda, nvm or from an archive. Sandboxes get those parts of them that hold
// programs and libraries. No contestant can name a path here.
#pragma once

#include "judge/store/languages.hpp"

namespace agon::judge {

struct Toolchain {
  std::vector<fs::path> paths;        ///< To be seen read-only, each at its own path.
  std::vector<std::string> bins;      ///< To go on the sandbox's PATH.
  std::vector<std::string> programs;  ///< Those of the language's programs that were found.
  std::string stamp;                  ///< Changes when one of those programs does.
};

/// Found once for each language. Python's comes from pythons.hpp.
const Toolchain& toolchain_of(const Language& language);

}  // namespace agon::judge
