// How to start a program, inside the sandbox or outside it.
#pragma once

#include "judge/platform/process.hpp"
#include "judge/sandbox/copy_tree.hpp"

#include <agon/protocol/limits.hpp>

#include <map>
#include <string>
#include <vector>

namespace agon::judge {

/// Where a sandboxed program finds its own files.
inline const fs::path kAgentFolder = "/agent";

/// Where it finds the files that its game shares.
inline const fs::path kGameFolder = "/agon/game";

inline constexpr int kTmpMegabytes = 64;
/// What an agent may write into its own folder during a match.
inline constexpr int kWorkMegabytes = 64;

struct Mount {
  fs::path source;
  fs::path target;
  /// If not 0, the program sees a private, writable copy of the folder, in memory, with this much
  /// room in all. The source is never written.
  int writable_megabytes = 0;
  init::Copying copying = init::Copying::small_files;
};

struct Launch {
  Command command;
  fs::path folder;  ///< The working folder, as the program sees it.
  /// In the sandbox, the whole environment; outside, additions to the judge's.
  std::map<std::string, std::string> variables;

  bool is_adapted = false;  ///< The command is Python with one of the platforms' adapters.

  bool sandboxed = true;
  std::vector<Mount> mounts;     ///< Beside the system's folders.
  std::vector<fs::path> hidden;  ///< Private paths within the system's folders.
  int tmp_megabytes = kTmpMegabytes;
  int max_processes = kMaxProcesses;
};

/// Adds the variables and files that every sandbox has.
void add_sandbox_basics(Launch& launch);

/// A launch with nothing in its sandbox but the system, and the environment that agents get.
Launch bare_launch(bool sandboxed, int cores);

}  // namespace agon::judge
