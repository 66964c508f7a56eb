// The standings of a tournament or a ladder, as text for the terminal.
#pragma once

#include "judge/event/ladder/standings.hpp"
#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/standings.hpp"

#include <string>

namespace agon::judge {

/// The standings, then the cross table and the bracket, the forfeits by cause, and whatever else
/// the reader must know. `anchor` replaces that of the plan.
std::string standings_text(const tournament::Record& record,
                           const std::optional<tournament::Anchor>& anchor = {});

/// Only the table of ranks.
std::string ranking_text(const tournament::Tournament& tournament);

std::string ladder_text(const ladder::Ladder& ladder, const ladder::LadderStandings& standings);
/// The same from what a server's api/standings gives.
std::string served_standings_text(const Json& standings);

/// The amendments with their times and reasons, under a heading; empty if there are none.
std::string amendments_text(const tournament::Rulings& rulings);

/// "leading: a, b, c".
std::string leaders_text(const tournament::Tournament& tournament);

}  // namespace agon::judge
