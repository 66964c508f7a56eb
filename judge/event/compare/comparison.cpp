#include "judge/event/compare/comparison.hpp"
#include "judge/event/tournament/results.hpp"

namespace agon::judge {
namespace {

using tournament::Played;
using tournament::tidy_points;

std::string id_of(int number) { return fmt::format("g{:04}", number); }

void count_seed(Comparison& comparison, const ComparisonSettings& settings,
                const std::vector<ResultRecord>& legs) {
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
      ++*std::array{&comparison.losses, &comparison.draws, &comparison.wins}.at(
          1 + played.outcome(leg));
      points = tidy_points(points + played.points(leg));
    }
  }
  comparison.scores[0].add(scores[0]);
  comparison.scores[1].add(scores[1]);
  comparison.advantage.add(settings.match.game->info().higher_is_better ? scores[0] - scores[1]
                                                                        : scores[1] - scores[0]);
  comparison.games += size;
  if (size == 1) {
    comparison.llr = stats::paired_llr(comparison.advantage, settings.effect);
  } else if (size == 2) {
    ++comparison.pairs.at(std::lround(2 * points));
    comparison.llr = stats::pentanomial_llr(comparison.pairs, settings.hypotheses);
  } else {
    comparison.lead.add(points / size - 0.5);
    comparison.llr = stats::paired_llr(comparison.lead, settings.effect);
  }
  comparison.decision = settings.risks.decide(comparison.llr);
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
      count_seed(comparison_, settings_, seed_);
    }
    if (counted_ % legs_ == 0) {
      seed_.clear();
    }
  }
}

}  // namespace agon::judge
