// A tournament of any format, as a Scheduler.
#pragma once

#include "judge/event/tournament/formats/schedule.hpp"
#include "judge/event/tournament/plan.hpp"
#include "judge/run/scheduler.hpp"

#include <deque>
#include <set>

namespace agon::judge::tournament {

/// The match of a slot. Its seed is derived one-way from the tournament's. All agents of a solo
/// game get the same seeds; otherwise each pairing of each round has its own.
MatchSpec match_of(const Plan& plan, const Slot& slot, std::vector<SeatSpec> seats);

/// One of several workers' shares of a round.
struct Share {
  int round = 1;
  int shard = 0;  ///< From 0.
  int shards = 1;
};

/// Gives each match that has no result, as soon as the format can pair it.
class TournamentScheduler final : public Scheduler {
 public:
  /// `entrants` are in the order of the plan, which must outlive this. With `share`, it gives only
  /// the matches of that share.
  TournamentScheduler(const Plan& plan, std::vector<SeatSpec> entrants, Results results,
                      std::optional<Share> share = std::nullopt)
      : plan_(&plan), entrants_(std::move(entrants)), results_(std::move(results)), share_(share) {
    fill_queue();
  }

  std::optional<MatchSpec> next() override;
  void record(const MatchOutcome& outcome) override;

  /// The matches that next() can give before it needs any outcome.
  [[nodiscard]] long queued() const { return std::ssize(queue_); }

 private:
  void fill_queue();

  const Plan* plan_;
  std::vector<SeatSpec> entrants_;
  Results results_;
  std::optional<Share> share_;
  Schedule schedule_;
  std::deque<Slot> queue_;
  std::set<Slot> unplayable_;
  long under_way_ = 0;
};

}  // namespace agon::judge::tournament
