// The log record of an error in a game's referee. It is for the organiser alone, because a
// traceback may show the game's secrets.
#pragma once

#include "judge/platform/filesystem.hpp"

#include <string>
#include <vector>

namespace agon::judge {

struct RefereeErrorRecord {
  int turn = 0;
  std::vector<int> seats;  ///< Whose actions the referee was checking or playing.
  std::string text;
};

std::string to_line(const RefereeErrorRecord& record);

/// What the organiser is told of an error in `check`.
std::string unchecked_action_text(const RefereeErrorRecord& record);

/// The errors in a log, as far as it can be read.
std::vector<RefereeErrorRecord> referee_errors_in(const fs::path& log);

/// The seats whose moves the referee was playing when it failed, from the log so far of that match.
std::vector<int> movers_at_failure(const fs::path& log);

}  // namespace agon::judge
