// A replay on the terminal.
#pragma once

#include "judge/match/replay.hpp"

#include <map>
#include <string>

namespace agon::cli {

using OutputsByTurn = std::multimap<int, OutputRecord>;

OutputsByTurn read_outputs(const fs::path& log);

/// The scores, the board, and what is played next.
std::string position_text(Replay& replay, bool color);

/// The notes, output and forfeits of what is played next.
std::string turn_details(Replay& replay, const OutputsByTurn& outputs);

/// The result of a replay that has reached its end, or that it was cut off.
std::string ending_text(Replay& replay);

/// Takes over the terminal and steps by keys, from `turn`, until the user quits.
void browse_replay(const fs::path& log, const GamePtr& game, int turn);

}  // namespace agon::cli
