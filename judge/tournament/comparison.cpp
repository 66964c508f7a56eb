#include "judge/tournament/comparison.hpp"
#include "judge/tournament/pool.hpp"
#include "judge/tournament/results.hpp"

#include <agon/protocol/text.hpp>

#include <iomanip>
#include <map>
#include <mutex>

namespace agon::tournament {
namespace {

std::size_t legs_of(const ComparisonSettings& settings) {
  return std::max(2, settings.table_size());
}

/// A seed is played in legs. In leg i the new agent has seat i, and the old one every other seat.
/// In a solo game the new agent plays leg 0 and the old one leg 1.
ResultRecord play_leg(const ComparisonSettings& settings, std::size_t number) {
  MatchSettings match = settings.match;
  const std::size_t legs = legs_of(settings);
  match.seed = derived_seed(*match.game, settings.match.seed, cat("comparison ", number / legs));
  match.agents.assign(legs, settings.match.agents[1]);
  match.agents[number % legs] = settings.match.agents[0];
  match.agents.resize(settings.table_size());
  LogWriter log;
  if (!settings.logs.empty()) {
    // Overwriting only its own earlier try: the folder was empty.
    log = LogWriter(settings.logs / cat('g', std::setw(4), std::setfill('0'), number, ".jsonl"),
                    /*overwrite=*/true);
  }
  return play_match(match, log);
}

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
            cat(to_string(seats[seat].verdict), ", seed ", legs[leg].seed, ", seat ", seat, ": ",
                seats[seat].detail);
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

Comparison compare(const ComparisonSettings& settings,
                   const std::function<void(const Comparison&)>& on_progress) {
  const auto seeds = static_cast<std::size_t>(settings.max_games / settings.table_size());
  const std::size_t legs = legs_of(settings);
  Comparison comparison;
  std::mutex mutex;
  std::map<std::size_t, ResultRecord> waiting;
  std::vector<ResultRecord> seed;
  std::size_t next = 0;
  run_pool(legs * seeds, settings.jobs, [&](std::size_t number) {
    ResultRecord result = play_leg(settings, number);
    const std::scoped_lock lock(mutex);
    waiting[number] = std::move(result);
    for (; comparison.decision == stats::Decision::undecided && waiting.contains(next); ++next) {
      seed.push_back(std::move(waiting.extract(next).mapped()));
      if (seed.size() == legs) {
        count_seed(comparison, settings, std::exchange(seed, {}));
        on_progress(comparison);
      }
    }
    return comparison.decision == stats::Decision::undecided;
  });
  return comparison;
}

}  // namespace agon::tournament
