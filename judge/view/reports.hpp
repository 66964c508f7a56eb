// A private report for each entrant of a finished event.
#pragma once

#include "judge/event/tournament/grades.hpp"

namespace agon::judge {

/// Writes a folder in `out` for each entrant, with report.txt, the logs of its matches, and pages
/// that replay its first forfeits and its worst games, `pages` in all. Nothing in it is another
/// agent's output. Returns the folders' names, in the order of `grades`.
std::vector<std::string> write_reports(const tournament::Grades& grades,
                                       const std::vector<tournament::Record>& stages,
                                       const fs::path& out, int pages);

}  // namespace agon::judge
