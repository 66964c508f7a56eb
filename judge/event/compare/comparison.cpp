#include "judge/event/compare/comparison.hpp"
#include "judge/event/tournament/results.hpp"

namespace agon::judge {
namespace {

using tournament::count_outcome;
using tournament::tidy_points;

std::string id_of(int number) { return fmt::format("g{:04}", number); }

void note_loss(std::vector<Loss>& worst, Loss loss) {
  constexpr std::size_t kWorstLosses = 5;
  worst.push_back(std::move(loss));
  std::ranges::stable_sort(worst, {}, [](const Loss& each) {
    return std::pair(each.verdict == Verdict::ok, each.margin);
  });
  worst.resize(std::min(worst.size(), kWorstLosses));
}

/// `outcome` is 1 for a win of the new agent in `seat`, 0 for a draw and -1 for a loss.
void count_by_seat(Comparison& comparison, const ResultRecord& result, std::size_t seat,
                   int outcome, double sign, int number) {
  double margin = HUGE_VAL;
  for (std::size_t other = 0; other < result.seats.size(); ++other) {
    if (other != seat) {
      margin = std::min(margin, sign * (result.seats[seat].score - result.seats[other].score));
    }
  }
  comparison.by_seat.resize(result.seats.size());
  SeatResults& results = comparison.by_seat[seat];
  count_outcome(results, outcome);
  results.margin.add(margin);
  if (outcome < 0) {
    note_loss(comparison.worst_losses, {id_of(number), result.seed, static_cast<int>(seat), margin,
                                        result.seats[seat].verdict});
  }
}

/// `first` is the number of the first leg.
void count_seed(Comparison& comparison, const ComparisonSettings& settings, MeritScale& scale,
                const std::vector<ResultRecord>& legs, int first) {
  const double sign = settings.match.game->info().higher_is_better ? 1 : -1;
  const int size = settings.table_size();
  const std::array<double, 2> seats_held{1.0 * size, 1.0 * size * std::max(1, size - 1)};
  std::array<double, 2> scores{};
  std::array<Merit, 2> merits;
  double points = 0;
  comparison.by_map.resize(settings.match.maps.size());
  SeatResults unused;
  SeatResults& on_map = comparison.by_map.empty()
                            ? unused
                            : comparison.by_map[first / legs.size() % comparison.by_map.size()];
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    const std::vector<SeatResult>& seats = legs[leg].seats;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      const std::size_t agent = seat == leg ? 0 : 1;
      scores.at(agent) += seats[seat].score / seats_held.at(agent);
      merits.at(agent) += merit_of(settings.match.game->info(), seats[seat]) / seats_held.at(agent);
      if (seats[seat].verdict != Verdict::ok && comparison.forfeits.at(agent)++ == 0) {
        comparison.first_forfeit.at(agent) =
            fmt::format("{}, seed {}, seat {}: {}", to_string(seats[seat].verdict), legs[leg].seed,
                        seat, seats[seat].detail);
      }
    }
    if (size > 1) {
      const tournament::Played played{tournament::played_seats(legs[leg])};
      count_outcome(comparison, played.outcome(leg));
      count_outcome(on_map, played.outcome(leg));
      count_by_seat(comparison, legs[leg], leg, played.outcome(leg), sign,
                    first + static_cast<int>(leg));
      points = tidy_points(points + played.points(leg));
    }
  }
  comparison.scores[0].add(scores[0]);
  comparison.scores[1].add(scores[1]);
  const double advantage =
      settings.tests_score() ? scale.lead(merits[0], merits[1]) : sign * (scores[0] - scores[1]);
  comparison.advantage.add(advantage);
  on_map.margin.add(advantage);
  comparison.games += size;
  if (size == 1) {
    count_outcome(on_map, int{advantage > 0} - int{advantage < 0});
    if (const Verdict verdict = legs[0].seats[0].verdict; advantage < 0 || verdict != Verdict::ok) {
      note_loss(comparison.worst_losses, {id_of(first), legs[0].seed, 0, advantage, verdict});
    }
  } else if (size == 2) {
    ++comparison.pairs.at(std::lround(2 * points));
  } else {
    comparison.lead.add(points / size - 0.5);
  }
}

/// The test's statistic, with each failed seed as a clear win for the new agent if `side` is 1, as
/// a clear loss if it is -1, and left out if it is 0.
double llr_of(const Comparison& comparison, const ComparisonSettings& settings,
              const MeritScale& scale, int side) {
  const int failed = side == 0 ? 0 : comparison.failed_seeds;
  if (settings.tests_elo()) {
    stats::Pentanomial pairs = comparison.pairs;
    (side > 0 ? pairs.back() : pairs.front()) += failed;
    return stats::pentanomial_llr(pairs, settings.hypotheses);
  }
  stats::Mean samples = settings.tests_score() ? comparison.advantage : comparison.lead;
  for (int seed = 0; seed < failed; ++seed) {
    samples.add(side * (settings.tests_score() ? scale.width() : 0.5));
  }
  return stats::paired_llr(samples, settings.effect);
}

}  // namespace

std::optional<MatchSpec> ComparisonScheduler::next() {
  if (started_ == settings_.max_games / settings_.table_size() * legs_ ||
      started_ - counted_ >= std::max(least_ahead_, counted_)) {
    return std::nullopt;
  }
  return match(started_++);
}

MatchSpec ComparisonScheduler::match(int number) const {
  std::vector seats(legs_, settings_.agents[1]);
  seats[number % legs_] = settings_.agents[0];
  seats.resize(settings_.table_size());
  return settings_.match.spec(id_of(number), seed_of(number / legs_), seats, number / legs_);
}

std::string ComparisonScheduler::seed_of(int draw) const {
  return settings_.match.game->derive_seed(settings_.match.seed,
                                           fmt::format("comparison {}", draw));
}

void ComparisonScheduler::record(const MatchOutcome& outcome) {
  waiting_[outcome.spec.id] = {{}, outcome.result, outcome.failure};
  while (!wants_to_stop() && waiting_.contains(id_of(counted_))) {
    MatchOutcome leg = std::move(waiting_.extract(id_of(counted_++)).mapped());
    if (leg.result) {
      seed_.push_back(std::move(*leg.result));
    }
    has_seed_failed_ =
        has_seed_failed_ || (!leg.result && leg.failure.cause == MatchFailure::Cause::game);
    if (counted_ % legs_ == 0) {
      finish_seed(counted_ / legs_ - 1);
    }
  }
}

void ComparisonScheduler::finish_seed(int draw) {
  const std::vector<ResultRecord> legs = std::exchange(seed_, {});
  comparison_.failed_seeds += std::exchange(has_seed_failed_, false) ? 1 : 0;
  if (std::ssize(legs) < legs_) {
    return;
  }
  std::vector<double> scores;
  for (const ResultRecord& leg : legs) {
    std::ranges::transform(leg.seats, std::back_inserter(scores), &SeatResult::score);
    scores.push_back(leg.turns);
  }
  const std::vector<Seed> samples = repeats_.admit(
      {}, settings_.match.position_of(seed_of(draw), draw), scores, {draw * legs_, legs});
  for (const auto& [first, results] : samples) {
    count_seed(comparison_, settings_, scale_, results, first);
  }
  comparison_.repeats = repeats_.held();
  repeats_in_a_row_ = samples.empty() ? repeats_in_a_row_ + 1 : 0;
  decide();
}

void ComparisonScheduler::decide() {
  using stats::Decision;
  // Fewer failures or repeats may be chance, which further games can outweigh.
  constexpr int kHopelessFailures = 3;
  constexpr std::size_t kHopelessRepeats = 20;
  comparison_.llr = llr_of(comparison_, settings_, scale_, 0);
  // No decision may rest on some of the maps alone.
  const bool has_every_map = counted_ / legs_ >= std::ssize(settings_.match.maps);
  Decision decision = has_every_map ? settings_.risks.decide(comparison_.llr) : Decision::undecided;
  if (decision != Decision::undecided && comparison_.failed_seeds > 0 &&
      settings_.risks.decide(llr_of(comparison_, settings_, scale_,
                                    decision == Decision::better ? -1 : 1)) != decision) {
    decision = Decision::undecided;
    comparison_.obstacle = comparison_.failed_seeds >= kHopelessFailures
                               ? Comparison::Obstacle::referee
                               : Comparison::Obstacle::none;
  }
  if (decision == Decision::better && settings_.tests_score() && scale_.counts_forfeits() &&
      comparison_.forfeits[0] > comparison_.forfeits[1]) {
    decision = Decision::not_better;
  }
  if (std::cmp_greater_equal(repeats_in_a_row_,
                             std::max(kHopelessRepeats, settings_.match.positions.size()))) {
    comparison_.obstacle = Comparison::Obstacle::repeats;
  }
  comparison_.decision = decision;
}

}  // namespace agon::judge
