// Changing a contest's game, options, maps, limits or reference agents, also while it is served.
#pragma once

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {

/// The present settings with another game. Options and limits that the organiser had set are kept,
/// and the others are the new game's own, as its maps are.
MatchSettings with_game(MatchSettings settings, const GamePtr& game);

struct Update {
  MatchSettings settings;
  int seats = 0;  ///< 0 to keep them, if the game allows that.
  /// As typed. Empty to keep them; those that the game supplies are then taken from it anew.
  std::vector<std::string> references;
  bool keeps_ratings = false;
  std::string who;
  std::string why;
};

/// Tries the new settings, and then makes them the contest's in one transaction. Returns the number
/// of the season. Throws InputError, and then nothing has changed.
int update_contest(const Ladder& ladder, const Update& update);

/// Unpacks an archive that came through a browser, and returns the name for game_for_update().
std::string store_uploaded_game(const Ladder& ladder, const fs::path& archive);
/// `name` is one of those, a built-in game's, or "folder" for the game's folder as it is now. The
/// result runs in the sandbox, unless the host's user has named that folder on a command line.
GamePtr game_for_update(const Ladder& ladder, const std::string& name);
/// Whether the folder from which the game was copied now holds other files.
bool has_game_folder_changed(const Ladder& ladder);

}  // namespace agon::judge::contest
