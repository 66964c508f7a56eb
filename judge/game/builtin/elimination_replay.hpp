// Elimination matches in the format of Saiblo's replays; docs/saiblo.md describes it. No I/O.
#pragma once

#include "judge/game/game_type.hpp"

#include <string>
#include <string_view>

namespace agon::judge::saiblo {

/// Checks every line against the rules. Throws an InputError that names the line.
ForeignRecord parse_replay(std::string_view text, const ImportSetup& setup);

/// As the contest's logic would write it, byte for byte but for the words of a fault.
std::string replay_text(const PlayedMatch& match);

}  // namespace agon::judge::saiblo
