// The built-in games, and finding any game.
#pragma once

#include "judge/referee/referee.hpp"

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace agon {

using GamePtr = std::shared_ptr<const GameType>;

const std::vector<GamePtr>& builtin_games();

/// Throws an InputError that lists the games.
GamePtr builtin_game(std::string_view name);

/// A built-in game's name, else the path of a folder with a game.toml, which starts at `base` if it
/// is relative. Throws InputError.
GamePtr find_game(std::string_view name, const std::filesystem::path& base = {});

// One for each file of games/.
GamePtr blackjack_game();
GamePtr elimination_game();
GamePtr floodit_game();
GamePtr tetris_game();

}  // namespace agon
