// What `agon standings` prints, for every kind of event.
#pragma once

#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/event/tune/play.hpp"

namespace agon::judge {

struct StandingsForm {
  bool json = false;
  bool csv = false;
  bool by_map = false;
  std::optional<tournament::Anchor> anchor;
};

/// As text, a tournament shows every stage that has started; otherwise only the last. Throws
/// InputError.
std::string event_standings(const EventFolder& folder, const StandingsForm& form);

std::string selfplay_report(const selfplay::Summary& summary, const fs::path& folder, bool json);

std::string tuning_report(const tune::Tuning& tuning, const tune::TuningSettings& settings,
                          const fs::path& folder, bool json);

}  // namespace agon::judge
