#include "judge/event/ladder/queued_comparison.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::ladder {
namespace {

constexpr int kMaxGamesOfComparison = 200;
constexpr int kGamesAhead = 16;

MatchSettings with_own_seed(MatchSettings ladder, std::int64_t number) {
  ladder.seed = derive_text(ladder.seed, fmt::format("comparison {}", number));
  return ladder;
}

}  // namespace

QueuedComparison::QueuedComparison(const MatchSettings& ladder, int seats, std::int64_t number,
                                   std::vector<SeatSpec> agents)
    : number_(number),
      prefix_(fmt::format("c{}-", number)),
      scheduler_({with_own_seed(ladder, number), std::move(agents), kMaxGamesOfComparison, seats},
                 kGamesAhead) {}

std::optional<MatchSpec> QueuedComparison::next() {
  std::optional<MatchSpec> spec = std::exchange(ahead_, std::nullopt);
  spec = spec || scheduler_.wants_to_stop() ? spec : scheduler_.next();
  if (spec) {
    spec->id.insert(0, prefix_);
    ++running_;
  }
  return spec;
}

void QueuedComparison::record(MatchOutcome outcome) {
  outcome.spec.id.erase(0, prefix_.size());
  scheduler_.record(outcome);
  if (--running_ == 0 && !ahead_ && !scheduler_.wants_to_stop()) {
    ahead_ = scheduler_.next();
  }
}

OrderedJson QueuedComparison::result() const {
  const Comparison& found = scheduler_.comparison();
  return {{"decision", stats::to_string(found.decision)},
          {"games", found.games},
          {"wins", found.wins},
          {"draws", found.draws},
          {"losses", found.losses},
          {"advantage", found.advantage.value()},
          {"advantage_error", found.advantage.error()}};
}

}  // namespace agon::judge::ladder
