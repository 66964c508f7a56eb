// A ladder's standings for people.
#pragma once

#include "judge/event/ladder/standings.hpp"

namespace agon::judge {

std::string ladder_text(const ladder::Ladder& ladder, const ladder::LadderStandings& standings);

}  // namespace agon::judge
