// The flags that say where matches are played: on this machine or on Slurm.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::cli {

struct ExecutorFlags {
  /// Declares the flags with these keys.
  explicit ExecutorFlags(Arguments& command, const std::vector<std::string>& wanted = keys());

  const GivenSettings& given;

  /// The keys that a tournament file may have for these flags.
  static std::vector<std::string> keys();

  [[nodiscard]] bool is_on_slurm() const;
  /// Throws InputError for a bad value, or if Slurm is wanted and is not here.
  [[nodiscard]] Execution execution() const;
};

}  // namespace agon::judge::cli
