// How a team is doing in the current season, for its own page.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/event/ladder/standings.hpp"

namespace agon::judge::contest {

/// The latest `forfeits` of all its versions; and of the one that plays, its latest `losses`, and
/// its results `by_opponent` and `by_map`.
OrderedJson team_results(const Ladder& ladder, Database& database,
                         const ladder::LadderStandings& standings, const std::string& team);
/// The latest matches of all its versions, each with its `id` and `outcome`.
OrderedJson matches_of(const Ladder& ladder, Database& database,
                       const ladder::LadderStandings& standings, const std::string& team);
OrderedJson challenges_of(const Ladder& ladder, Database& database, const std::string& team);

}  // namespace agon::judge::contest
