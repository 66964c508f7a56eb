// Running builds, and keeping their results.
//
// A build works on private copies of the agent's files and of the compilers' caches. So nothing
// that it writes can reach the build of another agent.
#pragma once

#include "judge/store/languages.hpp"

#include <mutex>

namespace agon::judge {

struct BuildOrder {
  const Agent* agent = nullptr;
  fs::path sources;  ///< The copy of its files.
  Launch launch;     ///< With its toolchains.
  /// Whether to keep the compilers' caches for the next build of the agent at this path.
  bool is_incremental = false;
};

/// Builds agents. Any number of threads may use one Builder.
class Builder {
 public:
  explicit Builder(Hosting hosting) : hosting_(std::move(hosting)) {}

  /// The folder in the cache with the built agent. If the build fails or passes a limit, this
  /// throws an InputError that holds its output.
  fs::path build(const BuildOrder& order);

  /// How many builds the machine can run at once.
  static int parallel_builds();

 private:
  /// A text that changes when the SDK, the mounts or the offered packages do.
  const std::string& common_stamp();
  /// The cache that a build starts with, which no contestant's code has touched.
  fs::path warm_cache(const BuildOrder& order);

  Hosting hosting_;
  std::once_flag stamped_;
  std::string common_stamp_;
};

}  // namespace agon::judge
