// Where an event's matches are played: on threads here, on Slurm, or as one worker's share.
#pragma once

#include "judge/run/run.hpp"
#include "judge/run/slurm_executor.hpp"

namespace agon::judge {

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
