// An agent's archive for a machine that has no Agon, such as Saiblo's.
#pragma once

#include "judge/platform/files.hpp"

#include <string>

namespace agon::judge {

struct Packed {
  std::string language;  ///< "python" or "cpp".
  std::string needs;     ///< What the other machine must have.
  int files = 0;
};

/// Writes a zip file with the agent's folder, or its one Python file, and the SDK. A Python agent
/// starts from main.py; for a C++ agent, `make` builds the program `main`.
Packed pack_agent(const fs::path& source, const fs::path& archive, bool overwrite);

}  // namespace agon::judge
