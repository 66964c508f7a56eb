// The folders that `agon new` writes. Their files come from share/agon/.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/platform/files.hpp"

#include <map>
#include <string>
#include <vector>

namespace agon::judge {

struct Starter {
  std::map<std::string, std::string> files;  ///< Texts, by their paths in the folder.
  std::string source;                        ///< The file to edit.
  std::string first_match;                   ///< A command that plays it.

  /// Throws InputError, and writes nothing, if the folder holds one of the files already.
  void write_to(const fs::path& folder) const;
};

std::vector<std::string> starter_languages();

/// The name of the language that the user typed. Throws InputError if it has no starter.
std::string starter_language(const std::string& typed);

/// `game` is as typed, and `language` comes from starter_language(). `game_from_folder` is how the
/// README names the game, if the folder is going to be moved. An event gives its game as `stored`,
/// so that the referee runs with no more trust than in the event's matches.
Starter agent_starter(const fs::path& folder, const std::string& game, const std::string& language,
                      const std::string& game_from_folder = "", const GamePtr& stored = nullptr);

/// A game with its referee, renderer and agents: Connect Four, under the folder's name.
/// `language` is "python", or "cpp" for a header game.
Starter referee_starter(const fs::path& folder, const std::string& language);

}  // namespace agon::judge
