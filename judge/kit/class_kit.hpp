// The archive of `agon kit`: all that a student needs in order to write an agent for one game.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/platform/files.hpp"

namespace agon::judge {

struct ClassKit {
  std::size_t files = 0;
  std::vector<std::string> own_files;  ///< The paths of all files but those of Agon itself.
};

/// Writes the zip. `stored` is as for agent_starter(). Throws InputError.
ClassKit write_class_kit(const std::string& game, const fs::path& archive, bool overwrite,
                         const GamePtr& stored = nullptr);

}  // namespace agon::judge
