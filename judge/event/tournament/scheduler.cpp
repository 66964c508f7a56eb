#include "judge/event/tournament/scheduler.hpp"

namespace agon::judge::tournament {

MatchSpec match_of(const Plan& plan, const Slot& slot, std::vector<SeatSpec> seats) {
  const GameType& game = *plan.match.game;
  const std::string purpose = plan.is_solo()
                                  ? fmt::format("game {}", slot.game)
                                  : fmt::format("round {} pairing {} pair {}", slot.round,
                                                slot.pairing, slot.game / plan.seats());
  MatchSpec spec =
      plan.match.spec(slot.id(), game.derive_seed(plan.match.seed, purpose), std::move(seats));
  if (!plan.boards.empty()) {
    Assignments options = plan.boards.at(slot.game);
    options.merge(to_assignments(plan.match.options));
    spec.options = game.resolve_options(options);
  }
  spec.labels["tournament"] = {
      {"id", plan.id}, {"round", slot.round}, {"pairing", slot.pairing}, {"game", slot.game}};
  return spec;
}

void TournamentScheduler::fill_queue() {
  schedule_ = schedule_of(*plan_, results_);
  for (int round = 1; std::cmp_less_equal(round, schedule_.rounds.size()); ++round) {
    for (int place = 0; const Slot& slot : slots_of(*plan_, schedule_, round)) {
      const bool is_ours =
          !share_ || (round == share_->round && place++ % share_->shards == share_->shard);
      if (is_ours && !results_.contains(slot) && !unplayable_.contains(slot)) {
        queue_.push_back(slot);
      }
    }
  }
}

std::optional<MatchSpec> TournamentScheduler::next() {
  if (queue_.empty()) {
    return std::nullopt;
  }
  const Slot slot = take_first(queue_);
  ++under_way_;
  std::vector<SeatSpec> seats;
  for (const int entrant : seats_of(schedule_, slot)) {
    seats.push_back(entrants_.at(entrant));
  }
  return match_of(*plan_, slot, std::move(seats));
}

void TournamentScheduler::record(const MatchOutcome& outcome) {
  const Slot slot = Slot::from_id(outcome.spec.id).value();
  if (outcome.result) {
    Played& played = results_[slot];
    for (const int entrant : seats_of(schedule_, slot)) {
      const SeatResult& seat = outcome.result->seats.at(played.seats.size());
      played.seats.push_back({entrant, seat.rank, seat.score, seat.think_ms, seat.verdict});
    }
  } else {
    unplayable_.insert(slot);
  }
  if (--under_way_ == 0 && queue_.empty()) {
    fill_queue();
  }
}

}  // namespace agon::judge::tournament
