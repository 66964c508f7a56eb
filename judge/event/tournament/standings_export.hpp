// Standings for programs and spreadsheets.
#pragma once

#include "judge/event/tournament/standings.hpp"

#include <string>

namespace agon::judge::tournament {

/// "late", "remote", "unsandboxed" and "unclocked", as far as they apply.
std::vector<std::string> marks_of(const Plan& plan, const Entrant& entrant);

/// A figure that cannot be known yet is null.
OrderedJson standings_json(const Plan& plan, const Standings& standings);

/// A name that a spreadsheet would take for a formula gets an apostrophe in front.
std::string standings_csv(const Plan& plan, const Standings& standings);

}  // namespace agon::judge::tournament
