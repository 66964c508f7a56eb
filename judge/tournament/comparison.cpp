#include "judge/tournament/comparison.hpp"
#include "judge/tournament/pool.hpp"

#include <agon/protocol/text.hpp>

#include <iomanip>
#include <map>
#include <mutex>

namespace agon::tournament {
namespace {

/// Match 2k + leg is on seed k. In leg 0 the new agent has seat 0; in a solo game it plays that leg
/// alone.
ResultRecord play_leg(const ComparisonSettings& settings, std::size_t number) {
  MatchSettings match = settings.match;
  const GameInfo& game = match.game->info();
  match.seed = derived_seed(game, settings.match.seed, cat("comparison ", number / 2));
  if (number % 2 == 1) {
    std::swap(match.agents[0], match.agents[1]);
  }
  match.agents.resize(game.min_seats);
  LogWriter log;
  if (!settings.logs.empty()) {
    // Overwriting only its own earlier try: the folder was empty.
    log = LogWriter(settings.logs / cat('g', std::setw(4), std::setfill('0'), number, ".jsonl"),
                    /*overwrite=*/true);
  }
  return play_match(match, log);
}

void count_seed(Comparison& comparison, const ComparisonSettings& settings,
                const std::array<ResultRecord, 2>& legs) {
  const GameInfo& game = settings.match.game->info();
  std::array<double, 2> scores{};
  int half_points = 0;
  for (std::size_t leg = 0; leg < 2; ++leg) {
    const std::vector<SeatResult>& seats = legs.at(leg).seats;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      const std::size_t agent = (leg + seat) % 2;
      scores.at(agent) += seats[seat].score / static_cast<double>(seats.size());
      if (seats[seat].verdict != Verdict::ok && comparison.forfeits.at(agent)++ == 0) {
        comparison.first_forfeit.at(agent) =
            cat(to_string(seats[seat].verdict), ", seed ", legs.at(leg).seed, ", seat ", seat, ": ",
                seats[seat].detail);
      }
    }
    if (seats.size() == 2) {
      const int lead = seats[1 - leg].rank - seats[leg].rank;
      ++*std::array{&comparison.losses, &comparison.draws, &comparison.wins}.at(1 + lead);
      half_points += 1 + lead;
    }
  }
  comparison.scores[0].add(scores[0]);
  comparison.scores[1].add(scores[1]);
  comparison.advantage.add(game.higher_is_better ? scores[0] - scores[1] : scores[1] - scores[0]);
  comparison.games += game.min_seats;
  if (game.min_seats == 2) {
    ++comparison.pairs.at(half_points);
    comparison.llr = stats::pentanomial_llr(comparison.pairs, settings.hypotheses);
  } else {
    comparison.llr = stats::paired_llr(comparison.advantage, settings.effect);
  }
  comparison.decision = settings.risks.decide(comparison.llr);
}

}  // namespace

Comparison compare(const ComparisonSettings& settings,
                   const std::function<void(const Comparison&)>& on_progress) {
  const auto seeds =
      static_cast<std::size_t>(settings.max_games / settings.match.game->info().min_seats);
  Comparison comparison;
  std::mutex mutex;
  std::map<std::size_t, ResultRecord> waiting;
  std::size_t next = 0;
  run_pool(2 * seeds, settings.jobs, [&](std::size_t number) {
    ResultRecord result = play_leg(settings, number);
    const std::scoped_lock lock(mutex);
    waiting[number] = std::move(result);
    for (; comparison.decision == stats::Decision::undecided && waiting.contains(next) &&
           waiting.contains(next + 1);
         next += 2) {
      count_seed(comparison, settings,
                 {waiting.extract(next).mapped(), waiting.extract(next + 1).mapped()});
      on_progress(comparison);
    }
    return comparison.decision == stats::Decision::undecided;
  });
  return comparison;
}

}  // namespace agon::tournament
