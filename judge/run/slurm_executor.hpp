// Playing matches as Slurm job arrays, over a folder that the nodes share.
//
// The executor writes the specs to a file, and each task plays its share of them. Slurm forgets
// finished jobs, so it is asked only whether anything is still queued or running. The logs say what
// is done, and whatever is missing when the queue is empty is submitted again.
#pragma once

#include "judge/platform/process.hpp"
#include "judge/run/executor.hpp"

namespace agon::judge {

struct SlurmOptions {
  Command sbatch;  ///< Further arguments, which override Agon's own.
  int tasks = 0;   ///< In each array; 0 chooses by the number of matches.
  int jobs = 1;    ///< Matches at once in each task.
};

/// Throws InputError unless Slurm's commands are on the PATH.
void require_slurm();

/// The tasks run `agon worker` on `folder`, which holds the event whose id is `event`. Jobs that an
/// earlier run left are followed, not doubled. On Ctrl-C or SIGTERM the executor cancels its jobs,
/// and lets the signal end the program.
std::unique_ptr<Executor> make_slurm_executor(const SlurmOptions& options, const fs::path& folder,
                                              const std::string& event, LogFolder& logs);

}  // namespace agon::judge
