// A batch: matches of any kind of event, written to a file for workers on other machines.
//
// The first line names the game, the agents and where the logs go, all within the event's
// folder. Each further line is a MatchSpec. The matches are dealt out to the shares in turn.
#pragma once

#include "judge/run/execution.hpp"

#include <span>

namespace agon::judge {

/// The programs must have their copies in `folder`. `specs` is not empty.
void write_batch(const fs::path& file, const fs::path& folder, const LogFolder& logs,
                 const ProgramStore& programs, std::span<const MatchSpec* const> specs);

/// Throws InputError.
std::vector<MatchSpec> matches_of_batch(const fs::path& file);

/// Plays the share's matches that have no log yet, and returns their number. It builds only their
/// agents. If some matches cannot be played, it plays the others and then throws.
long play_batch(const fs::path& folder, const fs::path& file, const Shard& shard, int jobs,
                const ProgressFunction& on_progress);

}  // namespace agon::judge
