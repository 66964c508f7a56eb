// Start positions, as --position names them: a file of observations, or a turn of a log.
#pragma once

#include "judge/game/game_type.hpp"

namespace agon::judge {

struct StartPositions {
  std::vector<Json> positions;
  std::vector<std::string> origins;  ///< For each position, where it is from, for messages.
  Assignments options;               ///< Those that the positions imply.
  std::optional<Json> map;           ///< That of their logs, as read_maps() would give it.
  int seats = 0;                     ///< Of their last log; 0 if they are from files.
};

/// Each word is FILE or LOG:TURN. Throws InputError.
StartPositions read_positions(const GamePtr& game, const std::vector<std::string>& words);

/// Throws an InputError that names the first position at which the game cannot start.
void check_positions(const GameType& game, const StartPositions& found, const Json& options,
                     const GameMap& map);

}  // namespace agon::judge
