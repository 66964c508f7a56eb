// The end of a contest: its finals and its grades.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/event/ladder/standings.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::contest {

/// The finals are an ordinary tournament in this folder.
fs::path finals_folder(const Ladder& ladder);
bool has_finals(const Ladder& ladder);
/// The SHA-256 of the finals' seed. It is known from the start, so the seed cannot be chosen later.
std::string finals_seed_hash(const Ladder& ladder);

/// Orders the host to play the finals, or to resume them. `choices` may have `format`, `games`,
/// `rounds`, `separate` and `top`. Throws InputError unless the deadline has passed and every
/// upload is checked.
void order_finals(const Ladder& ladder, Database& database, const Json& choices);
bool are_finals_ordered(Database& database);

/// Plays the finals that were ordered, on seeds that the ladder never used. They are seeded by the
/// ladder. The order is withdrawn afterwards, also if this throws.
void play_finals(const Ladder& ladder, const Execution& execution,
                 const ProgressFunction& on_progress);

/// Strikes out a team's games on the ladder and in the finals, and says so with the reason.
void disqualify(const Ladder& ladder, Database& database, const std::string& team,
                const std::string& why);

/// A row for each user: by the finals if they are finished, and else by the ladder.
std::string grades_csv(const Ladder& ladder, Database& database,
                       const ladder::LadderStandings& standings);

}  // namespace agon::judge::contest
