// Running builds, and caching their results.
//
// A build works on private copies of the agent's files and of the compilers' caches. So nothing
// that it writes can reach the build of another agent.
#pragma once

#include "judge/store/languages.hpp"

namespace agon::judge {

struct BuildOrder {
  const Agent* agent = nullptr;
  fs::path sources;  ///< The copy of its files.
  Launch launch;     ///< With its toolchains.
  /// Whether to save the compilers' caches for the next build of the agent at this path.
  bool is_incremental = false;
};

/// A text that changes when the SDK, the mounts or the offered packages do.
std::string common_build_stamp(const Hosting& hosting);

/// The folder in the cache with the built agent. If the build fails or passes a limit, this throws
/// an InputError that holds its output. Any number of threads may call it.
fs::path build_agent(const BuildOrder& order, const Hosting& hosting,
                     const std::string& common_stamp);

/// How many builds the machine can run at once.
int parallel_builds();

}  // namespace agon::judge
