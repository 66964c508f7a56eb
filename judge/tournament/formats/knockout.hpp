// A seeded knockout. Agents are seeded in the order given; the best seeds get the byes and can
// meet only as late as possible.
#pragma once

#include "judge/tournament/formats/schedule.hpp"

namespace agon::tournament {

int knockout_rounds(int entrants);
Round knockout_start(int entrants);

/// Who goes on: more points; then fewer forfeits; then the better total score; then the better
/// seed.
int knockout_winner(const Pairing& pairing, const Tie& tie, bool higher_is_better);

Round knockout_next(const Round& last, const std::vector<Tie>& ties, bool higher_is_better);

}  // namespace agon::tournament
