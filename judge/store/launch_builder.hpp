// Gives an agent's Launch all but the agent's own files: toolchains, mounts and variables.
#pragma once

#include "judge/store/languages.hpp"

#include <set>

namespace agon::judge {

class LaunchBuilder {
 public:
  /// `results` is the log or results folder, and may be empty. Throws InputError for a mount that
  /// would show it, the cache or one of the agents.
  LaunchBuilder(const std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
                const fs::path& results, fs::path game_files);

  /// A launch that has the agent's toolchains, the organiser's mounts and the game's files, but
  /// none of the agent's own files yet. Throws MissingToolchain.
  Launch launch_for(const Agent& agent);

  /// Shows a path of the host under the same path, after the same checks.
  void mount(Launch& launch, const fs::path& path);

 private:
  void add_python(Launch& launch, bool for_sdk, std::vector<std::string>& bins);
  void add_toolchains(Launch& launch, const Agent& agent, const Limits& limits);

  Hosting hosting_;
  Limits limits_;
  fs::path results_;
  fs::path game_files_;
  std::vector<fs::path> private_;
  std::set<fs::path> checked_;
  Launch common_;
};

/// The host lacks a language that an agent needs. The agent cannot be blamed for that.
struct MissingToolchain : HostError {
  using HostError::HostError;
};

}  // namespace agon::judge
