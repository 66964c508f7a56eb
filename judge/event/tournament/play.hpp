// Playing a tournament into its folder.
#pragma once

#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::tournament {

/// Plays all that is missing. It applies amendments as they are made. If some matches cannot be
/// played, it plays the others as far as the format allows, and then throws. The caller holds the
/// folder's lock.
void play_tournament(Record& record, const Execution& execution,
                     const ProgressFunction& on_progress);

/// One of several workers' shares of a round.
struct Share {
  int round = 1;
  Shard shard;
};

/// The pending matches of a share.
std::vector<Slot> slots_of(const Tournament& tournament, const Share& share);

/// Plays them, and returns their number. It needs no lock.
long play_share(Record& record, const Share& share, int jobs, const ProgressFunction& on_progress);

}  // namespace agon::judge::tournament
