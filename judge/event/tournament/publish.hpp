// `agon publish`: a copy of a finished event, without anything private.
#pragma once

#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

/// Writes a copy of a finished event that anyone may see and verify, and makes the seeds public. It
/// has the game, the settings, the pairings, the amendments and the logs. It lacks the agents'
/// files and whatever they printed. `out` must not exist or be empty. Returns the number of logs.
long publish(const fs::path& event, const fs::path& out);

/// The tournaments of an event. Throws InputError unless it is finished, since until then a log can
/// give away games that are still to come.
std::vector<Record> finished_tournaments(const fs::path& event);

/// Calls `fill` on a new folder that becomes `out` when it is whole. Throws InputError unless `out`
/// is missing or empty.
void write_new_folder(const fs::path& out, const std::function<void(const fs::path&)>& fill);

}  // namespace agon::judge::tournament
