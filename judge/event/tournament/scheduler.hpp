// A tournament of any format, as a Scheduler.
#pragma once

#include "judge/event/tournament/tournament.hpp"
#include "judge/run/scheduler.hpp"

#include <deque>

namespace agon::judge::tournament {

/// The match of a slot. Its seed is derived one-way from the tournament's. All agents of a solo
/// game get the same seeds; otherwise each pairing of each round has its own.
MatchSpec match_of(const TournamentPlan& plan, const Slot& slot, std::vector<SeatSpec> seats);

/// The start position of a slot, as RepeatFilter takes it.
std::optional<std::size_t> position_of(const TournamentPlan& plan, const Slot& slot);

/// Gives a list of a tournament's matches. They are those that can be played without waiting for
/// any other; play.hpp pairs the next round when they are done.
class TournamentScheduler final : public Scheduler {
 public:
  /// `entrants` are in the order of the plan. Once `should_stop` is true, it gives no more
  /// matches.
  TournamentScheduler(const Tournament& tournament, std::vector<SeatSpec> entrants,
                      const std::vector<Slot>& slots, std::function<bool()> should_stop = nullptr)
      : tournament_(&tournament),
        entrants_(std::move(entrants)),
        queue_(slots.begin(), slots.end()),
        should_stop_(std::move(should_stop)) {}

  std::optional<MatchSpec> next() override;
  void record(const MatchOutcome& outcome) override;

  /// The matches that could not be played.
  [[nodiscard]] const std::set<Slot>& failed() const { return failed_; }

 private:
  const Tournament* tournament_;
  std::vector<SeatSpec> entrants_;
  std::deque<Slot> queue_;
  std::function<bool()> should_stop_;
  std::set<Slot> failed_;
};

}  // namespace agon::judge::tournament
