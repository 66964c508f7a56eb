// The flags that say where matches are played: on this machine or on Slurm.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/run/slurm_executor.hpp"

namespace agon::judge::cli {

struct PlaceFlags {
  std::string on = "local";
  std::optional<int> jobs;
  SlurmOptions slurm;
  std::optional<std::string> partition;
  std::optional<std::string> time;

  void add_to(Parser& command);

  /// Nothing for this machine. Throws InputError for an unknown place, or if Slurm is not here.
  [[nodiscard]] std::optional<SlurmOptions> slurm_options() const;

  /// The executor for the event in `folder`, as make_slurm_executor() describes the arguments.
  [[nodiscard]] std::unique_ptr<Executor> executor(const fs::path& folder, const std::string& event,
                                                   const ProgramStore& programs, ResultStore& store,
                                                   const Limits& limits) const;
};

}  // namespace agon::judge::cli
