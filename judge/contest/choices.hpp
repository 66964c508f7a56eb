// Which version plays for a team. Each upload, and each going back to a version, is a choice. The
// team's last choice that has passed its check in this season is the one that plays.
#pragma once

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {

/// With `insists`, it plays even if it forfeited late in its trial. The upload is checked again if
/// it was last checked in another season.
void choose_submission(Database& database, const std::string& team, std::int64_t submission,
                       bool insists = false);

/// The version that the team had chosen at `time`, by choices up to number `last_choice`; 0 if
/// none.
int version_at(Database& database, const std::string& team, std::int64_t time,
               std::int64_t last_choice = INT64_MAX);
/// Whether an upload that could change that answer still waits for its check.
bool awaits_check(Database& database, const std::string& team, std::int64_t time);

/// Lets the right version play for the team, after anything has changed.
void settle_version(Database& database, const std::string& team);
void settle_all_versions(Database& database);

/// After the start of a season: has the team's version checked again, and stops it until then.
void check_for_season(Database& database, const std::string& team);

}  // namespace agon::judge::contest
