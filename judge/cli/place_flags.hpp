// The flags that say where a series of matches is played.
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

  /// Nothing if the matches are played on this machine. Throws InputError.
  [[nodiscard]] std::optional<SlurmOptions> slurm_options() const;
};

}  // namespace agon::judge::cli
