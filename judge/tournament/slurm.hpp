// Playing a tournament as Slurm job arrays, over a folder that the nodes share.
//
// Slurm forgets finished jobs, so it is asked only whether anything is still queued or running.
// The logs say what is done, and whatever is missing once the queue is empty is submitted again.
#pragma once

#include "judge/host/process.hpp"
#include "judge/tournament/ledger.hpp"

#include <functional>

namespace agon::tournament {

struct SlurmOptions {
  Command sbatch;  ///< Further arguments, which override Agon's own.
  int tasks = 0;   ///< In each array; 0 chooses by the number of matches.
  int jobs = 1;    ///< Matches at once in each task.
};

/// Throws InputError unless Slurm's commands are on the PATH.
void require_slurm();

/// Returns when all is played. Jobs that an earlier run left are followed, not doubled. On Ctrl-C
/// or SIGTERM it cancels its jobs and lets the signal end the program. `on_progress` is called
/// after each look at the logs.
void play_on_slurm(const Plan& plan, const Folder& folder, Ledger& ledger,
                   const SlurmOptions& options, const std::function<void()>& on_progress);

}  // namespace agon::tournament
