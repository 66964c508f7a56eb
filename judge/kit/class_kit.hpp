// The archive of `agon kit`: all that a student needs in order to write an agent for one game.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge {

/// Writes the zip, and returns the number of its files. Throws InputError.
std::size_t write_class_kit(const std::string& game, const fs::path& archive, bool overwrite);

}  // namespace agon::judge
