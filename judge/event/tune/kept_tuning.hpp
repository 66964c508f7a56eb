// DIR/tuning.json: all that a tuning needs beside its journal to go on from its folder alone.
#pragma once

#include "judge/event/tune/tuner.hpp"

namespace agon::judge::tune {

inline constexpr int kMaxTunedGames = 1'000'000;

/// Also copies the game and the agents into the folder, and sets their `Agent::kept`.
void keep_tuning(TuningSettings& settings, const fs::path& folder);

/// The settings, with their agents ready to play. Throws InputError.
TuningSettings kept_tuning(const fs::path& folder);

}  // namespace agon::judge::tune
