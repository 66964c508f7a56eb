// The loop that connects a scheduler, an executor and a result store, and where it plays an event's
// matches: on threads here, on Slurm, or as one worker's share.
#pragma once

#include "judge/run/executor.hpp"

namespace agon::judge {

/// The matches of a run that could not be played.
struct Unplayed {
  long count = 0;
  std::vector<MatchOutcome> first;  ///< The first few of them.

  /// Unless there are none, throws an error that names them and ends with `remedy`.
  void throw_if_any(std::string_view remedy) const;
};

/// The matches of an event are dealt out to the workers in turn.
struct Shard {
  int index = 0;  ///< From 0.
  int count = 1;

  [[nodiscard]] bool has(long match) const { return match % count == index; }
};

using OutcomeFunction = std::function<void(const MatchOutcome&)>;

/// Plays the scheduler's matches until it has no more. A match whose result is in `store` is not
/// played again. `on_outcome` is called after the scheduler has recorded a result.
///
/// A match that cannot be played does not end the run. It ends early only if going on is hopeless:
/// the machine has failed several matches in a row, or the game has never finished one.
///
/// Only the matches of `shard` are played. The scheduler also learns the stored results of others.
Unplayed run_matches(Scheduler& scheduler, Executor& executor, ResultStore& store,
                     const OutcomeFunction& on_outcome, const Shard& shard = {});

/// Gives the scheduler the stored outcomes of its matches, in order, and plays none. It stops at
/// the first match that has neither a result nor a stored failure.
void recount_matches(Scheduler& scheduler, ResultStore& store,
                     const OutcomeFunction& on_outcome = nullptr);

/// Called after each match, with the numbers of matches that are done and that there are in all.
using ProgressFunction = std::function<void(long done, long total)>;

struct Execution {
  std::optional<SlurmOptions> slurm;
  int jobs = 0;  ///< Matches at once on this machine; 0 for as many as its cores hold.
  /// If set, this is a worker. It plays only its share, and holds no lock.
  std::optional<Shard> shard;

  /// For matches in which an agent may use `cores` cores.
  [[nodiscard]] int jobs_for(int cores) const;

  /// run_matches() with the right executor. `folder` and `event` are as for make_slurm_executor().
  Unplayed run(Scheduler& scheduler, const ProgramStore& programs, ResultStore& store,
               const fs::path& folder, const std::string& event,
               const OutcomeFunction& on_outcome) const;
};

}  // namespace agon::judge
