#include "judge/cli/executor_flags.hpp"
#include "judge/run/slurm_commands.hpp"

namespace agon::judge::cli {
namespace {

struct ExecutorChoice {
  std::string on = "local";
  int jobs = 0;
  SlurmOptions slurm;
  std::string partition;
  std::string time;

  SettingsTable table() {
    return {{"on", "--on WHERE", &on, "local (default) or slurm"},
            {"tasks", "--tasks N", &slurm.tasks,
             "Slurm: tasks in each job array (default: up to 100)", 1, 1000},
            {"partition", "--partition NAME", &partition, "Slurm: the partition"},
            {"time", "--time LIMIT", &time, "Slurm: each task's time limit"},
            {"sbatch", "--sbatch OPTION", &slurm.sbatch,
             "Slurm: any other option, as in --sbatch=--mem=4G"},
            {"jobs", "-j,--jobs N", &jobs,
             "Matches at once (default: one for each core; 1 in a Slurm task)", 1, 1024}};
  }
};

}  // namespace

ExecutorFlags::ExecutorFlags(Arguments& command, const std::vector<std::string>& wanted)
    : given(command.settings(rows_named(ExecutorChoice().table(), wanted))) {}

std::vector<std::string> ExecutorFlags::keys() { return keys_of(ExecutorChoice().table()); }

bool ExecutorFlags::is_on_slurm() const {
  ExecutorChoice choice;
  given.apply(choice.table());
  return lower_case(choice.on) == "slurm";
}

Execution ExecutorFlags::execution() const {
  ExecutorChoice choice;
  given.apply(choice.table());
  const std::string on = lower_case(choice.on);
  require_choice("value of --on", on, {"local", "slurm"});
  if (on == "local") {
    return {.jobs = choice.jobs};
  }
  require_slurm();
  choice.slurm.jobs = std::max(1, choice.jobs);
  if (given.has("partition")) {
    choice.slurm.sbatch.push_back("--partition=" + choice.partition);
  }
  if (given.has("time")) {
    choice.slurm.sbatch.push_back("--time=" + choice.time);
  }
  return {.slurm = choice.slurm};
}

}  // namespace agon::judge::cli
