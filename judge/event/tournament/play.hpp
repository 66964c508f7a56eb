// Playing a tournament into its folder.
#pragma once

#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/run/slurm_executor.hpp"

namespace agon::judge::tournament {

/// Called after each match, with the numbers of matches that are done and that there are in all.
using ProgressFunction = std::function<void(long done, long total)>;

/// Plays all that is missing: on Slurm if `slurm` is given, else `jobs` matches at once here. It
/// applies amendments as they are made. If some matches cannot be played, it plays the others as
/// far as the format allows, and then throws. The caller holds the folder's lock.
void play_tournament(Record& record, const std::optional<SlurmOptions>& slurm, int jobs,
                     const ProgressFunction& on_progress);

/// One of several workers' shares of a round.
struct Share {
  int round = 1;
  int shard = 0;  ///< From 0.
  int shards = 1;
};

/// The pending matches of a share.
std::vector<Slot> slots_of(const Tournament& tournament, const Share& share);

/// Plays them, and returns their number. It needs no lock.
long play_share(Record& record, const Share& share, int jobs, const ProgressFunction& on_progress);

}  // namespace agon::judge::tournament
