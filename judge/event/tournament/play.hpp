// Playing a tournament into its folder.
#pragma once

#include "judge/event/tournament/entry.hpp"
#include "judge/event/tournament/logged_results.hpp"
#include "judge/event/tournament/scheduler.hpp"
#include "judge/run/slurm_executor.hpp"

namespace agon::judge::tournament {

/// Plays all that is missing: on Slurm if `slurm` is given, else `jobs` matches at once here. It
/// adds each result to `logged`, and then calls `on_progress`. If some matches cannot be played, it
/// plays the others as far as the format allows, and then throws.
void play_tournament(const Entry& entry, const Folder& folder, LoggedResults& logged,
                     const std::optional<SlurmOptions>& slurm, int jobs,
                     const std::function<void()>& on_progress);

/// What `agon worker` is to play.
struct WorkerTask {
  Share share;
  /// A file of specs, one on a line. If it is given, the share is of these and not of a round.
  std::optional<std::string> matches;
  int jobs = 1;
};

/// Plays the task's matches that have no log yet, and returns their number.
long play_share(Plan& plan, const Folder& folder, const Results& results, const WorkerTask& task,
                const std::function<void(long done, long total)>& on_progress);

}  // namespace agon::judge::tournament
