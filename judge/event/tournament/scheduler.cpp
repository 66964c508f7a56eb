#include "judge/event/tournament/scheduler.hpp"

namespace agon::judge::tournament {

namespace {

std::string seed_of(const TournamentPlan& plan, const Slot& slot) {
  const std::string purpose =
      plan.is_solo()
          ? fmt::format("{}game {}", slot.round > 1 ? fmt::format("round {} ", slot.round) : "",
                        slot.game)
          : fmt::format("round {} pairing {} pair {}", slot.round, slot.pairing,
                        slot.game / plan.seats());
  return plan.match.game->derive_seed(plan.match.seed, purpose);
}

}  // namespace

std::optional<std::size_t> position_of(const TournamentPlan& plan, const Slot& slot) {
  // The standings of an older folder stay as they were, so it has no repeats.
  return plan.match.positions.empty() || plan.version < 3
             ? std::nullopt
             : plan.match.position_of(seed_of(plan, slot), plan.draw_of(slot));
}

MatchSpec match_of(const TournamentPlan& plan, const Slot& slot, std::vector<SeatSpec> seats) {
  const GameType& game = *plan.match.game;
  MatchSpec spec =
      plan.match.spec(slot.id(), seed_of(plan, slot), std::move(seats), plan.draw_of(slot));
  if (!plan.boards.empty()) {
    Assignments options = plan.boards.at(slot.game);
    options.merge(to_assignments(plan.match.options));
    spec.options = game.resolve_options(options);
  }
  spec.labels["tournament"] = {
      {"id", plan.id}, {"round", slot.round}, {"pairing", slot.pairing}, {"game", slot.game}};
  return spec;
}

std::optional<MatchSpec> TournamentScheduler::next() {
  if (queue_.empty() || (should_stop_ && should_stop_())) {
    return std::nullopt;
  }
  const Slot slot = take_first(queue_);
  const auto seat_of = [this](int agent) { return entrants_.at(agent); };
  MatchSpec spec = match_of(tournament_->plan, slot, list_of(tournament_->seats_of(slot), seat_of));
  if (const int amendments = tournament_->rulings.count(); amendments > 0) {
    spec.labels["tournament"]["amendments"] = amendments;
  }
  return spec;
}

void TournamentScheduler::record(const MatchOutcome& outcome) {
  if (!outcome.result && outcome.failure.cause != MatchFailure::Cause::cancelled) {
    failed_.insert(Slot::from_id(outcome.spec.id).value());
  }
}

}  // namespace agon::judge::tournament
