// Logs for readers other than the organiser.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge {

/// Copies a log without what is private to its agents: what they printed, their notes, the details
/// of their forfeits and their paths. The agents called `readers` keep their own. The copy
/// replays and verifies as the original does.
void copy_redacted(const fs::path& log, const fs::path& copy,
                   const std::vector<std::string>& readers);

}  // namespace agon::judge
