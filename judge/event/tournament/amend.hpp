// Making an amendment in a tournament's folder.
#pragma once

#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

/// An amendment as the organiser typed it.
struct AmendRequest {
  Amendment::Kind kind = Amendment::Kind::withdraw;
  std::string why;
  std::optional<std::string> agent;
  std::optional<std::string> match;  ///< Its id, or the path of its log.
  std::optional<std::string> replacement;
  bool old_games_count = false;
  bool allow_tcp = false;
  bool accepts_known_seeds = false;
};

/// Checks the request, and adds the amendment to the folder and to `record`. It needs no lock: a
/// run that is under way applies it before its next match. Throws InputError, and then nothing has
/// changed.
Amendment amend(Record& record, const AmendRequest& request);

/// Gives an amendment its number and time, and adds it without any check.
Amendment add_amendment(Record& record, Amendment amendment);

}  // namespace agon::judge::tournament
