// A replay on the terminal.
#pragma once

#include "judge/game/playback.hpp"

namespace agon::judge {

/// The position before the next round, with that round's notes and output.
std::string turn_text(Playback& playback, const fs::path& log);

/// Prints the whole match as text, for a pipe or a file.
void print_transcript(Playback& playback);

/// Takes over the terminal and steps by keys, from `turn`, until the user quits.
void browse_replay(const fs::path& log, const GamePtr& game, int turn);

/// Call it at the end of a playback.
void warn_if_cut_off(const Playback& playback);

}  // namespace agon::judge
