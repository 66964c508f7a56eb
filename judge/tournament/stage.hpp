// Playing a plan's matches into its folder. The tournament command and the workers both use this.
#pragma once

#include "judge/tournament/folder.hpp"
#include "judge/tournament/formats/schedule.hpp"

#include <functional>
#include <vector>

namespace agon::tournament {

/// The plan's agents, in its order, ready to start. Throws InputError if one has changed.
///
/// The first `veterans` have entered before: one whose build failed then stays failed, and if one
/// that built then does not build here, that is a HostError. For the rest, it notes failures in
/// `plan`.
std::vector<Agent> ready_entrants(Plan& plan, const Folder& folder, std::size_t veterans);

/// The seed of a match, derived one-way from the tournament's. All agents of a solo game get the
/// same ones; otherwise each pairing of each round has its own.
std::string seed_of(const Plan& plan, const Slot& slot);

struct Stage {
  const Plan& plan;
  const Folder& folder;
  const std::vector<Agent>& agents;

  /// Plays `slots`, `jobs` at a time, and calls `done`, never twice at once, when a log is in
  /// place.
  void play(const Schedule& schedule, const std::vector<Slot>& slots, int jobs,
            const std::function<void(const Slot&)>& done) const;
};

/// The matches of `round` that have no result and belong to shard `shard` (from 0) of `shards`.
std::vector<Slot> missing_slots(const Plan& plan, const Schedule& schedule, const Results& results,
                                int round, int shard = 0, int shards = 1);

}  // namespace agon::tournament
