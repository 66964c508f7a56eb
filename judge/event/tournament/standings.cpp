#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/standings.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace agon::judge::tournament {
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
    row.points = tidy_points(row.points + played.points(seat));
    ++*std::array{&row.losses, &row.draws, &row.wins}.at(1 + played.outcome(seat));
    for (std::size_t other = 0; other < played.seats.size(); ++other) {
      if (other != seat) {
        Standings::Meeting& meeting = standings.cross[{result.agent, played.seats[other].agent}];
        meeting.points += played.points_against(seat, other);
        ++meeting.games;
      }
    }
  }
}

/// The games of one seed are one sample: of each agent's score, and of each two agents' meeting.
void add_seed(Standings& standings, stats::RatingPool& pool, std::span<const Played* const> games) {
  const auto seat_in = [](const Played& game, int agent) {
    const auto found = std::ranges::find(game.seats, agent, &Played::Seat::agent);
    return static_cast<std::size_t>(found - game.seats.begin());
  };
  const std::vector<Played::Seat>& table = games[0]->seats;
  for (std::size_t one = 0; one < table.size(); ++one) {
    const int agent = table[one].agent;
    double score = 0;
    for (const Played* game : games) {
      score += game->seats[seat_in(*game, agent)].score;
    }
    standings.rows[agent].score.add(score / static_cast<double>(games.size()));
    for (const Played::Seat& other : std::span(table).subspan(one + 1)) {
      double points = 0;
      for (const Played* game : games) {
        points += game->points_against(seat_in(*game, agent), seat_in(*game, other.agent));
      }
      pool.add(agent, other.agent, points, static_cast<int>(games.size()));
    }
  }
}

void rate(Standings& standings, const Results& results, int seats) {
  stats::RatingPool pool(static_cast<int>(standings.rows.size()), seats);
  std::vector<const Played*> games;
  for (auto each = results.begin(); each != results.end();) {
    const auto& [slot, first] = *each;
    const Slot next_seed{slot.round, slot.pairing, (slot.game / seats + 1) * seats};
    games.clear();
    for (; each != results.end() && each->first < next_seed &&
           std::ranges::is_permutation(first.seats, each->second.seats, {}, &Played::Seat::agent,
                                       &Played::Seat::agent);
         ++each) {
      games.push_back(&each->second);
    }
    add_seed(standings, pool, games);
  }
  const std::vector<stats::Rating> ratings = pool.fit().ratings;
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
  Swiss swiss(static_cast<int>(standings.rows.size()), plan.seats());
  for (int number = 0; const Round& round : standings.schedule.rounds) {
    swiss.record(round, results, ++number, plan.games);
    if (plan.format == Format::knockout) {
      for (const Tie& tie : standings.bracket.emplace_back(ties_of(round, results, number, plan))) {
        standings.rows[tie.winner()].rounds_survived += tie.is_over ? 1 : 0;
      }
    }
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
  return {1, plan.format == Format::gauntlet ? row.rating.elo
                                             : std::round(row.points * 840) / row.games};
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
    rate(standings, results, plan.seats());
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

}  // namespace agon::judge::tournament
