// Turning another tool's record of a match into a log, for `agon import`.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/log/writer.hpp"

namespace agon::judge {

/// Plays the record in `file` by the rules, as far as the game goes, and writes its whole log.
/// Throws InputError, and writes nothing, if the rules refuse the record.
ResultRecord import_match(const GameType& game, const fs::path& file, const ImportSetup& setup,
                          LogWriter& log);

}  // namespace agon::judge
