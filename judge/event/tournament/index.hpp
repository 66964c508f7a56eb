// DIR/results.sqlite: a copy of what the logs say, so that standings need not read them all.
// docs/results.md has the schema. It is only a cache: if it is missing, damaged or out of date, the
// logs are read instead.
#pragma once

#include "judge/event/tournament/plan.hpp"
#include "judge/event/tournament/results.hpp"
#include "judge/platform/files.hpp"

namespace agon::judge::tournament {

/// Empty if the index is missing, damaged, of another version or another tournament's.
Results read_index(const fs::path& path, const TournamentPlan& plan);

/// Adds logs, to an index made anew if `replace`. A failure is only a debug message.
void write_index(const fs::path& path, const TournamentPlan& plan, const Results& logs,
                 bool replace);

}  // namespace agon::judge::tournament
