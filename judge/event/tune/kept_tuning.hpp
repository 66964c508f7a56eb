// DIR/tuning.json: all that a tuning needs beside its journal to go on from its folder alone.
#pragma once

#include "judge/event/tune/tuner.hpp"

namespace agon::judge::tune {

inline constexpr int kMaxTunedGames = 1'000'000;

/// Also copies the game and the agents into the folder, and sets their `Agent::kept`. Throws
/// InputError if the folder has a tuning with another version of the game.
void keep_tuning(TuningSettings& settings, const fs::path& folder);

/// The settings, with their agents ready to play. Throws InputError.
TuningSettings kept_tuning(const fs::path& folder);

/// As change_stored_game().
void change_tuned_game(const fs::path& folder, const std::optional<std::string>& game);

}  // namespace agon::judge::tune
