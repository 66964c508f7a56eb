// Finding games. catalog.cpp lists the built-in games, and the protocols of external ones.
#pragma once

#include "judge/game/game_type.hpp"

namespace agon::judge {

const std::vector<GamePtr>& builtin_games();

/// Whether a game.toml with this `protocol` is completed and run by a platform's adapter.
bool is_platform_protocol(std::string_view protocol);

/// A built-in game's name, PLATFORM:NAME, or else the path of a folder with a game.toml. A relative
/// path starts at `base`. Throws InputError.
GamePtr find_game(std::string_view name, const fs::path& base = {});

/// A game under a folder of this name came through a browser. Not even --trust lets it out of the
/// sandbox.
inline constexpr const char* kUploadedGames = "uploaded-games";
/// The game in a folder that the user has not named, so it is built and run in the sandbox.
GamePtr find_untrusted_game(const fs::path& folder);

/// How a command looks for the game of a log or a results folder.
struct GameSearch {
  std::optional<std::string> folder;  ///< From --game.
  bool to_play = false;               ///< Then the files must be the recorded ones.
  fs::path event;  ///< The folder of the event, which may hold a copy of the game.
};

/// The game of a log or of a plan, whose top-level fields are `fields`. Throws InputError.
GamePtr recall_game(const std::string& name, const Json& fields, const GameSearch& search = {});
GamePtr game_of_log(const fs::path& log, GameSearch search = {});

}  // namespace agon::judge
