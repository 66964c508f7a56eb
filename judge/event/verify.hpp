// `agon verify`, for every kind of event.
#pragma once

#include "judge/event/results/verification.hpp"

namespace agon::judge {

/// Replays every log on the game that judged it, and checks all else that the folder claims. That
/// includes every stage, and a contest's finals. Throws InputError if the folder cannot be read.
Verification verify_event(const EventFolder& folder, const GameSearch& search);

}  // namespace agon::judge
