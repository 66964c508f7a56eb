// A team's `agon compare` of two of its versions, played between a ladder's other matches.
#pragma once

#include "judge/event/compare/comparison.hpp"
#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::ladder {

class QueuedComparison {
 public:
  /// `agents` are the newer version and the older one.
  QueuedComparison(const MatchSettings& ladder, int seats, std::int64_t number,
                   std::vector<SeatSpec> agents);

  /// Nothing if it must wait for outcomes.
  std::optional<MatchSpec> next();
  void record(MatchOutcome outcome);

  [[nodiscard]] std::int64_t number() const { return number_; }
  /// Whether it has ended and has no match under way.
  [[nodiscard]] bool is_over() const {
    return running_ == 0 && (!ahead_ || scheduler_.wants_to_stop());
  }
  /// The result so far, for the team's page.
  [[nodiscard]] OrderedJson result() const;

 private:
  std::int64_t number_;
  std::string prefix_;  ///< Keeps its matches' ids apart from those of others.
  ComparisonScheduler scheduler_;
  std::optional<MatchSpec> ahead_;  ///< Taken early, to see whether the scheduler has more.
  int running_ = 0;
};

}  // namespace agon::judge::ladder
