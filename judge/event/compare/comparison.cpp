#include "judge/event/compare/comparison.hpp"
#include "judge/event/tournament/results.hpp"

namespace agon::judge {
namespace {

using tournament::count_outcome;
using tournament::Played;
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
void count_seed(Comparison& comparison, const ComparisonSettings& settings,
                const std::vector<ResultRecord>& legs, int first) {
  const double sign = settings.match.game->info().higher_is_better ? 1 : -1;
  const int size = settings.table_size();
  const std::array<double, 2> seats_held{1.0 * size, 1.0 * size * std::max(1, size - 1)};
  std::array<double, 2> scores{};
  double points = 0;
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    const std::vector<SeatResult>& seats = legs[leg].seats;
    Played played;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      const std::size_t agent = seat == leg ? 0 : 1;
      scores.at(agent) += seats[seat].score / seats_held.at(agent);
      if (seats[seat].verdict != Verdict::ok && comparison.forfeits.at(agent)++ == 0) {
        comparison.first_forfeit.at(agent) =
            fmt::format("{}, seed {}, seat {}: {}", to_string(seats[seat].verdict), legs[leg].seed,
                        seat, seats[seat].detail);
      }
      played.seats.push_back({.rank = seats[seat].rank});
    }
    if (size > 1) {
      count_outcome(comparison, played.outcome(leg));
      count_by_seat(comparison, legs[leg], leg, played.outcome(leg), sign,
                    first + static_cast<int>(leg));
      points = tidy_points(points + played.points(leg));
    }
  }
  comparison.scores[0].add(scores[0]);
  comparison.scores[1].add(scores[1]);
  const double advantage = sign * (scores[0] - scores[1]);
  comparison.advantage.add(advantage);
  comparison.games += size;
  if (size == 1) {
    if (const Verdict verdict = legs[0].seats[0].verdict; advantage < 0 || verdict != Verdict::ok) {
      note_loss(comparison.worst_losses, {id_of(first), legs[0].seed, 0, advantage, verdict});
    }
    comparison.llr = stats::paired_llr(comparison.advantage, settings.effect);
  } else if (size == 2) {
    ++comparison.pairs.at(std::lround(2 * points));
    comparison.llr = settings.by_score
                         ? stats::paired_llr(comparison.advantage, settings.effect)
                         : stats::pentanomial_llr(comparison.pairs, settings.hypotheses);
  } else {
    comparison.lead.add(points / size - 0.5);
    comparison.llr = stats::paired_llr(comparison.lead, settings.effect);
  }
  comparison.decision = settings.risks.decide(comparison.llr);
  // A forfeit loses the game whatever the score was, so a margin cannot make up for it.
  if (settings.by_score && comparison.decision == stats::Decision::better &&
      comparison.forfeits[0] > comparison.forfeits[1]) {
    comparison.decision = stats::Decision::not_better;
  }
}

}  // namespace

std::optional<MatchSpec> ComparisonScheduler::next() {
  if (started_ == settings_.max_games / settings_.table_size() * legs_ ||
      started_ - counted_ >= std::max(least_ahead_, counted_)) {
    return std::nullopt;
  }
  const int number = started_++;
  std::vector seats(legs_, settings_.agents[1]);
  seats[number % legs_] = settings_.agents[0];
  seats.resize(settings_.table_size());
  const MatchSettings& match = settings_.match;
  return match.spec(
      id_of(number),
      match.game->derive_seed(match.seed, fmt::format("comparison {}", number / legs_)), seats);
}

void ComparisonScheduler::record(const MatchOutcome& outcome) {
  waiting_[outcome.spec.id] = outcome.result;
  while (!wants_to_stop() && waiting_.contains(id_of(counted_))) {
    if (auto result = std::move(waiting_.extract(id_of(counted_++)).mapped())) {
      seed_.push_back(std::move(*result));
    }
    if (std::ssize(seed_) == legs_) {
      count_seed(comparison_, settings_, seed_, counted_ - legs_);
    }
    if (counted_ % legs_ == 0) {
      seed_.clear();
    }
  }
}

}  // namespace agon::judge
