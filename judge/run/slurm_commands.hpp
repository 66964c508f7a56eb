// Slurm's commands sbatch, squeue and scancel, for the jobs of one name.
#pragma once

#include "judge/platform/process.hpp"

namespace agon::judge {

/// The controller did not answer. That is usually temporary, and the request may have arrived.
struct SlurmUnreachable : HostError {
  using HostError::HostError;
};

struct QueuedJob {
  std::string reason;  ///< Why it waits, in Slurm's word; empty if it runs.
  /// Whether it asks for what its partition or account does not allow, so waiting cannot help.
  bool can_never_start = false;
};

/// Each function runs one command. All three throw SlurmUnreachable.
class SlurmJobs {
 public:
  /// `cluster_file` remembers the cluster of the last job, so that a later run looks there.
  SlurmJobs(std::string name, fs::path cluster_file)
      : name_(std::move(name)), cluster_file_(std::move(cluster_file)) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Returns the job's id. Throws InputError if Slurm refuses it.
  [[nodiscard]] std::string submit(const Command& options) const;
  /// Those that are queued or running.
  [[nodiscard]] std::vector<QueuedJob> list() const;
  void cancel() const;

 private:
  [[nodiscard]] std::string ask(const Command& command, std::string_view variable_prefix) const;

  std::string name_;
  fs::path cluster_file_;
};

/// Throws InputError unless Slurm's commands are on the PATH.
void require_slurm();

}  // namespace agon::judge
