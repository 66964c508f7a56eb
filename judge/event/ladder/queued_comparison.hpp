// A team's `agon compare` of two of its versions, played between a ladder's other matches.
#pragma once

#include "judge/event/compare/comparison.hpp"
#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::ladder {

class QueuedComparison {
 public:
  /// `agents` are the newer version and the older one.
  QueuedComparison(const Ladder& ladder, std::int64_t number, std::vector<SeatSpec> agents);

  /// Nothing if it must wait for outcomes.
  std::optional<MatchSpec> next();
  /// Stores the result so far. Returns true if the comparison is over and has no match under way.
  bool record(MatchOutcome outcome, Database& database);

 private:
  std::int64_t number_;
  std::string prefix_;  ///< Keeps its matches' ids apart from those of others.
  ComparisonScheduler scheduler_;
  std::optional<MatchSpec> ahead_;  ///< Taken early, to see whether the scheduler has more.
  int running_ = 0;
};

}  // namespace agon::judge::ladder
