// Running a stranger's program that is not playing, such as a build, under a Player's limits.
#pragma once

#include "judge/player/codec.hpp"
#include "judge/sandbox/launch.hpp"

#include <agon/protocol/limits.hpp>

namespace agon::judge {

struct ProgramHooks {
  /// Gets all that the program prints, on both streams.
  std::function<void(std::string_view)> on_output;
  /// If set, it gets the program's writable folders: five times a second, and once more with
  /// `is_done` after a success, when all the processes have ended. It may throw.
  std::function<void(const std::vector<fs::path>& folders, bool is_done)> on_folders;
};

/// Runs a program with no input until it exits. The verdict is `ok` for exit status 0, and
/// otherwise `crash`, `timeout` or `memory`.
Response run_program(const Launch& launch, const Limits& limits, double limit_ms,
                     const ProgramHooks& hooks);

}  // namespace agon::judge
