// An executor plays matches.
#pragma once

#include "judge/platform/process.hpp"
#include "judge/run/result_store.hpp"
#include "judge/run/scheduler.hpp"

namespace agon::judge {

/// An executor is used from one thread. It adds each result to its ResultStore before it reports
/// it. The kinds are threads on this machine and jobs on Slurm.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Whether start() may be called. It is true whenever no match is under way.
  [[nodiscard]] virtual bool has_room() const = 0;
  virtual void start(MatchSpec spec) = 0;

  /// Waits for the next outcome; nothing if no match is under way. Each started match gets exactly
  /// one, also if it cannot be played.
  virtual std::optional<MatchOutcome> wait() = 0;

  /// Ends the matches that are under way. wait() still reports them. Start none after this.
  virtual void cancel() = 0;
};

/// Plays a match, and throws as play_match() does.
using MatchFunction =
    std::function<ResultRecord(const MatchSpec&, LogWriter&, const std::stop_token&)>;

/// Plays `jobs` matches at once. A match that fails is tried again with nothing else running,
/// because the usual cause is too much at once; after a fault of the host, it also runs one job
/// fewer for a while. The destructor cancels what is under way.
std::unique_ptr<Executor> make_thread_executor(MatchFunction play, ResultStore& store, int jobs);
std::unique_ptr<Executor> make_thread_executor(const ProgramStore& programs, ResultStore& store,
                                               int jobs);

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
