// Reading a game's maps. docs/external-games.md describes them.
#pragma once

#include "judge/game/game_type.hpp"

namespace agon::judge {

/// The maps in `paths`, which are files or folders; or with no paths, the game's public maps. Each
/// has a `name`, a `text`, and `secret` if it lies outside the game's folder. They are sorted by
/// name. Throws InputError.
std::vector<Json> read_maps(const GameType& game, const std::vector<std::string>& paths);

}  // namespace agon::judge
