// Playing matches as Slurm job arrays, over a folder that the nodes share.
//
// The executor writes the matches that it has been given to a batch file, and each task plays its
// share of them. The logs say what is done. Slurm forgets finished jobs, so it is asked only, and
// seldom, whether anything is still queued or running. Whatever is missing when the queue is empty
// is submitted again. Matches that are given meanwhile make up the next batch.
#pragma once

#include "judge/run/executor.hpp"
#include "judge/run/slurm_commands.hpp"

namespace agon::judge {

struct SlurmOptions {
  Command sbatch;  ///< Further arguments, which override Agon's own.
  int tasks = 0;   ///< In each array; 0 chooses by the number of matches.
  int jobs = 1;    ///< Matches at once in each task.
};

/// The tasks run `agon worker` on `folder`, which holds the event whose id is `event`, with its
/// programs from copy_programs(). If `store` is a LogFolder, they write into it. Otherwise
/// their logs pass through slurm/logs.
///
/// Jobs that an earlier run left are followed, not doubled. wait() throws InputError if Slurm
/// refuses a job or can never start it, and HostError if Slurm stays out of reach. On Ctrl-C or
/// SIGTERM the executor cancels its jobs, and lets the signal end the program.
std::unique_ptr<Executor> make_slurm_executor(const SlurmOptions& options, const fs::path& folder,
                                              const std::string& event,
                                              const ProgramStore& programs, ResultStore& store);

}  // namespace agon::judge
