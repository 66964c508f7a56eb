#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/formats/schedule.hpp"
#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/formats/tables.hpp"
#include "judge/event/tournament/plan.hpp"

#include <algorithm>

namespace agon::judge::tournament {
Schedule schedule_of(const Plan& plan, const Results& results) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  if (plan.format == Format::round_robin || plan.format == Format::gauntlet) {
    Schedule schedule{{all_tables(entrants, plan.seats(), plan.format == Format::gauntlet)}};
    schedule.total_matches = std::ssize(schedule.rounds[0]) * plan.games;
    return schedule;
  }
  const bool is_swiss = plan.format == Format::swiss;
  Swiss swiss(entrants, plan.seats());
  Schedule schedule{
      {is_swiss ? swiss.pair() : knockout_start(entrants)},
      is_swiss ? plan.rounds : knockout_rounds(entrants),
      long{plan.games} * (is_swiss ? entrants / plan.seats() * plan.rounds : entrants - 1)};
  for (int number = 1; number < schedule.total_rounds; ++number) {
    const Round& last = schedule.rounds.back();
    if (!swiss.record(last, results, number, plan.deciding_games)) {
      break;
    }
    schedule.rounds.push_back(is_swiss ? swiss.pair()
                                       : knockout_next(ties_of(last, results, number, plan)));
  }
  return schedule;
}

std::vector<Slot> slots_of(const Plan& plan, const Schedule& schedule, int round) {
  const std::vector<Lineup>& tables = schedule.rounds.at(round - 1);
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
  return seated(schedule.rounds.at(slot.round - 1).at(slot.pairing), slot);
}

std::optional<int> open_round(const Plan& plan, const Schedule& schedule, const Results& results) {
  for (int round = 1; std::cmp_less_equal(round, schedule.rounds.size()); ++round) {
    if (!std::ranges::all_of(slots_of(plan, schedule, round),
                             [&](const Slot& slot) { return results.contains(slot); })) {
      return round;
    }
  }
  return std::nullopt;
}

}  // namespace agon::judge::tournament
