// The loop for a Saiblo game. Its logic holds the rules and decides who is heard; the judge passes
// messages on, keeps time and reports faults. docs/saiblo.md says what it does where the platform's
// manual is silent.
#pragma once

#include "judge/match/match.hpp"

namespace agon {

/// As play_match(), which calls this. The logic writes its replay to replay_file_of() the log.
ResultRecord relay_match(const MatchSettings& settings, LogWriter& log);

}  // namespace agon
