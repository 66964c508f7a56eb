// The Pythons that can run agents, and what a sandbox must show of each.
#pragma once

#include "judge/sandbox/launch.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace agon::judge {

struct Python {
  fs::path program;
  std::string version;
  std::vector<fs::path> paths;           ///< Its programs and libraries.
  std::vector<std::string> import_path;  ///< For PYTHONPATH.
  /// The folder `agon` that it imports: its own if it has one, else the judge's.
  fs::path package;
  bool is_virtual = false;
  bool runs_sdk = false;  ///< It has NumPy, and the package's extension was built for it.
  bool has_torch = false;
};

// The first call of each of these three runs the Pythons, which takes a moment.

/// The python3 on the PATH.
const std::optional<Python>& path_python();

/// The Pythons that can run the SDK. It tries, in this order, the one on the PATH, a checkout's
/// build/venv, and the system's.
const std::vector<Python>& sdk_pythons();

/// The first of sdk_pythons(). Throws a HostError that gives the remedy if there is none.
const Python& sdk_python();

/// The PATH and PYTHONPATH that make `python` the python3 of a program outside the sandbox.
std::map<std::string, std::string> variables_for(const Python& python);

enum class ImportOrder : std::uint8_t { first, last };

/// Adds `folder` to a program's PYTHONPATH. Outside the sandbox, the judge's PYTHONPATH stays in
/// it.
void add_to_python_path(Launch& launch, const std::string& folder, ImportOrder order);

/// Whether a script, or a .py file in a folder, imports the SDK.
bool imports_sdk(const fs::path& source);

}  // namespace agon::judge
