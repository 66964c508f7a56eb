// `agon replay` for the log of a Saiblo game, which holds messages and no moves.
#pragma once

#include "judge/host/files.hpp"

namespace agon::cli {

/// Every message, what the AIs printed, and the result.
void print_exchanges(const fs::path& log);

/// The file that the logic wrote. Throws InputError if there is none.
std::string kept_replay(const fs::path& log);

}  // namespace agon::cli
