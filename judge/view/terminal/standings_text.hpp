// Standings for people.
#pragma once

#include "judge/event/tournament/folder.hpp"
#include "judge/event/tournament/standings.hpp"

#include <string>

namespace agon::judge {

/// The standings, then the cross table or the bracket, then the forfeits by cause.
std::string standings_text(const tournament::Plan& plan, const tournament::Results& results,
                           const tournament::Folder& folder);

/// "leading: a, b, c".
std::string leaders_text(const tournament::Plan& plan, const tournament::Results& results);

}  // namespace agon::judge
