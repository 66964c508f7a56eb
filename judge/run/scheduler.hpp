// A scheduler decides which matches to play. Each kind of event in judge/event/ has one.
#pragma once

#include "judge/match/spec.hpp"
#include "judge/platform/lists.hpp"

namespace agon::judge {

/// Why a match has no result. It is never scored against an agent.
struct MatchFailure {
  enum class Cause : std::uint8_t {
    host,   ///< The machine failed, and went on failing when the match was tried again.
    game,   ///< The game's own program failed.
    input,  ///< The game refused the options or the seed, or the log cannot be created.
    cancelled,
  };
  Cause cause = Cause::host;
  std::string reason;
  std::vector<int> movers;  ///< As in a GameError.
};

/// What became of a match.
struct MatchOutcome {
  MatchSpec spec;
  std::optional<ResultRecord> result;
  MatchFailure failure;     ///< Only if there is no result.
  bool was_stored = false;  ///< The result was in the store, so the match was not played again.
};

/// A scheduler starts no process, and is used from one thread. It may go on for ever, and may take
/// in new agents at any time. run_matches() in execution.hpp drives it.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  /// The next match to start. Nothing means that the scheduler needs the outcomes of the matches
  /// that are under way. If none is under way, the run ends.
  virtual std::optional<MatchSpec> next() = 0;

  /// Called once for each match that next() gave, in any order.
  virtual void record(const MatchOutcome& outcome) = 0;

  /// If true, the matches that are under way are cancelled, and the run ends.
  [[nodiscard]] virtual bool wants_to_stop() const { return false; }
};

/// Gives the matches of a list, in order.
struct ListScheduler : Scheduler {
  std::optional<MatchSpec> next() override {
    return queue.empty() ? std::nullopt : std::optional(take_first(queue));
  }
  void record(const MatchOutcome& /*outcome*/) override {}

  std::deque<MatchSpec> queue;
};

}  // namespace agon::judge
