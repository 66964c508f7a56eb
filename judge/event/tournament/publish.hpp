// `agon publish`: a copy of a finished event, without anything private.
#pragma once

#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

struct Publication {
  long logs = 0;
  bool withholds_options = false;
};

/// Writes a copy of a finished event that anyone may see and verify, and makes the seeds public. It
/// has the game, the settings, the pairings, the amendments and the logs. It lacks the agents'
/// files and whatever they printed. `out` must not exist or be empty. The values that the organiser
/// gave hidden options are left out, unless `with_hidden`.
Publication publish(const fs::path& event, const fs::path& out, bool with_hidden);

/// The tournaments of an event. Throws InputError unless it is finished, since until then a log can
/// give away games that are still to come.
std::vector<Record> finished_tournaments(const fs::path& event);

/// Calls `fill` on a new folder that becomes `out` when it is whole. Throws InputError unless `out`
/// is missing or empty.
void write_new_folder(const fs::path& out, const std::function<void(const fs::path&)>& fill);

}  // namespace agon::judge::tournament
