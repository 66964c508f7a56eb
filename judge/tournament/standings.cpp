#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/formats/swiss.hpp"
#include "judge/tournament/standings.hpp"

#include <algorithm>
#include <set>

namespace agon::tournament {
namespace {

void count_game(Standings& standings, const Slot& slot, const Played& played) {
  for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
    const Played::Seat& result = played.seats[seat];
    Standing& row = standings.rows.at(result.agent);
    ++row.games;
    row.total_score += result.score;
    row.think_ms += result.think_ms;
    if (result.verdict != Verdict::ok) {
      ++row.forfeits;
      ++row.causes.try_emplace(result.verdict, Standing::Forfeits{0, slot}).first->second.count;
    }
    if (played.seats.size() == 1) {
      row.score.add(result.score);
      continue;
    }
    const double points = played.points(seat);
    row.points += points;
    row.wins += points == 1 ? 1 : 0;
    row.draws += points == 0.5 ? 1 : 0;
    row.losses += points == 0 ? 1 : 0;
    Standings::Meeting& meeting = standings.cross[{result.agent, played.seats[1 - seat].agent}];
    meeting.points += points;
    ++meeting.games;
  }
}

/// Takes the two games of each seed as one sample.
void rate(Standings& standings, const Results& results) {
  stats::RatingPool pool(static_cast<int>(standings.rows.size()));
  for (auto each = results.begin(); each != results.end();) {
    const auto& [slot, played] = *each++;
    std::array scores{played.seats[0].score, played.seats[1].score};
    double points = played.points(0);
    const bool paired = slot.game % 2 == 0 && each != results.end() &&
                        each->first == Slot{slot.round, slot.pairing, slot.game + 1};
    if (paired) {
      const Played& swapped = each++->second;
      points += swapped.points(1);
      scores = {(scores[0] + swapped.seats[1].score) / 2, (scores[1] + swapped.seats[0].score) / 2};
    }
    pool.add(played.seats[0].agent, played.seats[1].agent, points, paired ? 2 : 1);
    for (std::size_t seat = 0; seat < 2; ++seat) {
      standings.rows[played.seats[seat].agent].score.add(scores.at(seat));
    }
  }
  const std::vector<stats::Rating> ratings = pool.fit();
  std::set<int> groups;
  for (Standing& row : standings.rows) {
    row.rating = ratings[row.agent];
    if (row.games > 0) {
      groups.insert(row.rating.group);
    }
  }
  standings.groups = static_cast<int>(groups.size());
}

void count_rounds(Standings& standings, const Plan& plan, const Results& results) {
  Swiss swiss(static_cast<int>(standings.rows.size()));
  int number = 0;
  for (const Round& round : standings.schedule.rounds) {
    ++number;
    std::vector<Tie> ties;
    for (const Pairing& pairing : round) {
      const Tie& tie =
          ties.emplace_back(tie_of(results, number, static_cast<int>(ties.size()), plan.games));
      if (plan.format == Format::knockout &&
          (pairing.second == kNoOne || tie.games == plan.games)) {
        ++standings.rows[knockout_winner(pairing, tie, plan.game().higher_is_better)]
              .rounds_survived;
      }
    }
    swiss.record(round, ties, plan.games);
  }
  for (Standing& row : standings.rows) {
    row.byes = swiss.byes(row.agent);
    if (plan.format == Format::swiss) {
      row.points = swiss.points(row.agent);
      row.buchholz = swiss.buchholz(row.agent);
    }
  }
}

/// What ranks go by; higher is better, and equals share a rank.
std::pair<double, double> merit(const Plan& plan, const Standing& row) {
  if (plan.format == Format::swiss) {
    return {row.points, row.buchholz};
  }
  if (plan.format == Format::knockout) {
    return {row.rounds_survived, 0};
  }
  if (row.games == 0) {
    return {0, 0};
  }
  if (plan.is_solo()) {
    return {1, plan.game().higher_is_better ? row.mean_score() : -row.mean_score()};
  }
  return {1, plan.format == Format::gauntlet ? row.rating.elo : row.points / row.games};
}

}  // namespace

stats::Mean paired_difference(const Results& results, int agent, int other) {
  stats::Mean difference;
  const auto end = results.lower_bound({1, agent + 1, 0});
  for (auto own = results.lower_bound({1, agent, 0}); own != end; ++own) {
    if (const auto theirs = results.find({1, other, own->first.game}); theirs != results.end()) {
      difference.add(own->second.seats[0].score - theirs->second.seats[0].score);
    }
  }
  return difference;
}

Standings standings_of(const Plan& plan, const Results& results) {
  Standings standings{.schedule = schedule_of(plan, results), .matches = std::ssize(results)};
  std::vector<Standing>& rows = standings.rows;
  while (rows.size() < plan.entrants.size()) {
    rows.push_back({.agent = static_cast<int>(rows.size())});
  }
  for (const auto& [slot, played] : results) {
    count_game(standings, slot, played);
  }
  if (!plan.is_solo()) {
    rate(standings, results);
  }
  if (plan.format == Format::swiss || plan.format == Format::knockout) {
    count_rounds(standings, plan, results);
  }
  std::ranges::stable_sort(rows, std::greater{},
                           [&](const Standing& row) { return merit(plan, row); });
  for (std::size_t i = 1; i < rows.size(); ++i) {
    rows[i].rank = merit(plan, rows[i]) == merit(plan, rows[i - 1]) ? rows[i - 1].rank
                                                                    : static_cast<int>(i) + 1;
    if (plan.is_solo()) {
      rows[i - 1].lead = paired_difference(results, rows[i - 1].agent, rows[i].agent);
    }
  }
  return standings;
}

}  // namespace agon::tournament
