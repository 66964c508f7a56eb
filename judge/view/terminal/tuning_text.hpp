// What `agon tune` prints.
#pragma once

#include "judge/event/tune/play.hpp"

namespace agon::judge {

std::string tuning_text(const tune::Tuning& tuning, const tune::TuningSettings& settings);

}  // namespace agon::judge
