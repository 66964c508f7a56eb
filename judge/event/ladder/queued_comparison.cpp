#include "judge/event/ladder/queued_comparison.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::ladder {
namespace {

constexpr int kMaxGamesOfComparison = 200;
constexpr int kGamesAhead = 16;

ComparisonSettings comparison_settings(const Ladder& ladder, std::int64_t number,
                                       std::vector<SeatSpec> agents) {
  ComparisonSettings settings{.match = ladder.settings(),
                              .agents = std::move(agents),
                              .max_games = kMaxGamesOfComparison,
                              .seats = ladder.seats()};
  settings.match.seed = derive_text(settings.match.seed, fmt::format("comparison {}", number));
  return settings;
}

}  // namespace

QueuedComparison::QueuedComparison(const Ladder& ladder, std::int64_t number,
                                   std::vector<SeatSpec> agents)
    : number_(number),
      prefix_(fmt::format("c{}-", number)),
      scheduler_(comparison_settings(ladder, number, std::move(agents)), kGamesAhead) {}

std::optional<MatchSpec> QueuedComparison::next() {
  std::optional<MatchSpec> spec = std::exchange(ahead_, std::nullopt);
  spec = spec || scheduler_.wants_to_stop() ? spec : scheduler_.next();
  if (spec) {
    spec->id.insert(0, prefix_);
    ++running_;
  }
  return spec;
}

bool QueuedComparison::record(MatchOutcome outcome, Database& database) {
  outcome.spec.id.erase(0, prefix_.size());
  scheduler_.record(outcome);
  if (--running_ == 0 && !ahead_ && !scheduler_.wants_to_stop()) {
    ahead_ = scheduler_.next();
  }
  const bool is_over = running_ == 0 && (!ahead_ || scheduler_.wants_to_stop());
  const Comparison& found = scheduler_.comparison();
  const OrderedJson result{{"decision", stats::to_string(found.decision)},
                           {"games", found.games},
                           {"wins", found.wins},
                           {"draws", found.draws},
                           {"losses", found.losses},
                           {"advantage", found.advantage.value()},
                           {"advantage_error", found.advantage.error()}};
  database.run("UPDATE comparisons SET is_open = ?, result = ? WHERE id = ?",
               {!is_over, json_text(result), number_});
  return is_over;
}

}  // namespace agon::judge::ladder
