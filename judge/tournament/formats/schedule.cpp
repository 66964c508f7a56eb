#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/formats/schedule.hpp"
#include "judge/tournament/formats/swiss.hpp"
#include "judge/tournament/formats/tables.hpp"
#include "judge/tournament/plan.hpp"

#include <algorithm>

namespace agon::tournament {
namespace {

std::vector<Lineup> tables_of(const Round& round) {
  std::vector<Lineup> tables;
  for (const auto& [first, second] : round) {
    tables.push_back(second == kNoOne ? Lineup{first} : Lineup{first, second});
  }
  return tables;
}

Schedule swiss_of_tables(const Plan& plan, const Results& results) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  TableSwiss swiss(entrants, plan.seats());
  Schedule schedule{.tables = {swiss.pair()},
                    .total_rounds = plan.rounds,
                    .total_matches = long{plan.games} * (entrants / plan.seats()) * plan.rounds};
  for (int number = 1; number < plan.rounds &&
                       swiss.record(schedule.tables.back(), results, number, plan.deciding_games);
       ++number) {
    schedule.tables.push_back(swiss.pair());
  }
  return schedule;
}

/// The ties of a round, if each has had its deciding games.
std::optional<std::vector<Tie>> decided(const Plan& plan, const Results& results,
                                        const Round& round, int number) {
  std::vector<Tie> ties;
  for (const Pairing& pairing : round) {
    ties.push_back(tie_of(results, number, static_cast<int>(ties.size()), plan.deciding_games));
    if (pairing.second != kNoOne && ties.back().games < plan.deciding_games) {
      return std::nullopt;
    }
  }
  return ties;
}

}  // namespace

Tie tie_of(const Results& results, int round, int pairing, int games) {
  Tie tie;
  const auto end = results.lower_bound({round, pairing, games});
  for (auto each = results.lower_bound({round, pairing, 0}); each != end; ++each) {
    const auto& [slot, played] = *each;
    ++tie.games;
    for (std::size_t seat = 0; seat < 2; ++seat) {
      const std::size_t side = (seat + slot.game) % 2;
      tie.points.at(side) += played.points(seat);
      tie.scores.at(side) += played.seats[seat].score;
      tie.forfeits.at(side) += played.seats[seat].verdict == Verdict::ok ? 0 : 1;
    }
  }
  return tie;
}

Schedule schedule_of(const Plan& plan, const Results& results) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  if (plan.format == Format::round_robin || plan.format == Format::gauntlet) {
    Schedule schedule;
    schedule.tables.push_back(all_tables(entrants, plan.seats(), plan.format == Format::gauntlet));
    schedule.total_matches = std::ssize(schedule.tables[0]) * plan.games;
    return schedule;
  }
  if (plan.seats() > 2) {
    return swiss_of_tables(plan, results);
  }
  const bool is_swiss = plan.format == Format::swiss;
  Swiss swiss(entrants);
  Schedule schedule{{},
                    {is_swiss ? swiss.pair() : knockout_start(entrants)},
                    is_swiss ? plan.rounds : knockout_rounds(entrants),
                    long{plan.games} * (is_swiss ? entrants / 2 * plan.rounds : entrants - 1)};
  for (int number = 1; number < schedule.total_rounds; ++number) {
    const Round& last = schedule.rounds.back();
    const auto ties = decided(plan, results, last, number);
    if (!ties) {
      break;
    }
    if (is_swiss) {
      swiss.record(last, *ties, plan.deciding_games);
    }
    schedule.rounds.push_back(is_swiss ? swiss.pair()
                                       : knockout_next(last, *ties, plan.game().higher_is_better));
  }
  std::ranges::transform(schedule.rounds, std::back_inserter(schedule.tables), tables_of);
  return schedule;
}

std::vector<Slot> slots_of(const Plan& plan, const Schedule& schedule, int round) {
  const std::vector<Lineup>& tables = schedule.tables.at(round - 1);
  const int seats = plan.seats();
  std::vector<Slot> slots;
  for (int game = 0; game < plan.games; game += seats) {
    for (int pairing = 0; std::cmp_less(pairing, tables.size()); ++pairing) {
      for (int leg = 0; leg < seats && std::ssize(tables[pairing]) == seats; ++leg) {
        slots.push_back({round, pairing, game + leg});
      }
    }
  }
  return slots;
}

std::vector<int> seats_of(const Schedule& schedule, const Slot& slot) {
  return seated(schedule.tables.at(slot.round - 1).at(slot.pairing), slot);
}

std::optional<int> open_round(const Plan& plan, const Schedule& schedule, const Results& results) {
  for (int round = 1; std::cmp_less_equal(round, schedule.tables.size()); ++round) {
    if (!std::ranges::all_of(slots_of(plan, schedule, round),
                             [&](const Slot& slot) { return results.contains(slot); })) {
      return round;
    }
  }
  return std::nullopt;
}

}  // namespace agon::tournament
