// What `agon compare` prints.
#pragma once

#include "judge/event/compare/play.hpp"
#include "judge/platform/filesystem.hpp"

namespace agon::judge {

/// The results so far, for the progress bar.
std::string progress_text(const Comparison& comparison, const ComparisonSettings& settings);

/// The whole report. `folder` holds the logs, or is empty if none are stored.
std::string comparison_text(const Comparison& comparison, const ComparisonSettings& settings,
                            const fs::path& folder);

/// The report for --json.
OrderedJson comparison_json(const Comparison& comparison, const ComparisonSettings& settings);
/// The standings of the comparison's tournament, with that report as "test". It names no seed.
OrderedJson comparison_standings_json(const ComparisonRecord& record);

}  // namespace agon::judge
