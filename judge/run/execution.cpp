#include "judge/platform/locations.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/thread_executor.hpp"

namespace agon::judge {

int Execution::jobs_for(int cores) const {
  return jobs > 0 ? jobs : std::max(1, host_cores() / cores);
}

Unplayed Execution::run(Scheduler& scheduler, const ProgramStore& programs, ResultStore& store,
                        const fs::path& folder, const std::string& event,
                        const OutcomeFunction& on_outcome) const {
  const std::unique_ptr<Executor> executor =
      slurm ? make_slurm_executor(*slurm, folder, event, programs, store)
            : make_thread_executor(programs, store, jobs_for(programs.most_cores()));
  return run_matches(scheduler, *executor, store, on_outcome, shard.value_or(Shard()));
}

}  // namespace agon::judge
