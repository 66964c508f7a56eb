#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/run/thread_executor.hpp"

namespace agon::judge::cli {

void PlaceFlags::add_to(Parser& command) {
  command.text("--on", "PLACE", on, "local (default) or slurm")
      .integer("--tasks", slurm.tasks, 1, 1000,
               "Slurm: tasks in each job array (default: up to 100)")
      .text("--partition", "NAME", partition, "Slurm: the partition")
      .text("--time", "LIMIT", time, "Slurm: each task's time limit")
      .texts("--sbatch", "OPTION", slurm.sbatch,
             "Slurm: any other option, as in --sbatch=--mem=4G");
  add_jobs_flag(command, jobs);
}

std::optional<SlurmOptions> PlaceFlags::slurm_options() const {
  const std::string place = lower_case(on);
  if (place == "local") {
    return std::nullopt;
  }
  if (place != "slurm") {
    throw InputError(unknown_choice("place for --on", place, {"local", "slurm"}));
  }
  require_slurm();
  SlurmOptions options = slurm;
  options.jobs = jobs.value_or(1);
  if (partition) {
    options.sbatch.push_back("--partition=" + *partition);
  }
  if (time) {
    options.sbatch.push_back("--time=" + *time);
  }
  return options;
}

std::unique_ptr<Executor> PlaceFlags::executor(const fs::path& folder, const std::string& event,
                                               const ProgramStore& programs, ResultStore& store,
                                               const Limits& limits) const {
  const std::optional<SlurmOptions> options = slurm_options();
  return options ? make_slurm_executor(*options, folder, event, programs, store)
                 : make_thread_executor(programs, store, jobs_for(jobs, limits));
}

}  // namespace agon::judge::cli
