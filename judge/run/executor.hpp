// An executor plays matches.
#pragma once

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

}  // namespace agon::judge
