#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/formats/schedule.hpp"
#include "judge/tournament/formats/swiss.hpp"
#include "judge/tournament/plan.hpp"

#include <algorithm>

namespace agon::tournament {
namespace {

/// In an order that a late agent only adds to.
Round single_round(const Plan& plan) {
  Round round;
  for (int later = 0; std::cmp_less(later, plan.entrants.size()); ++later) {
    if (plan.is_solo()) {
      round.push_back({later});
      continue;
    }
    const int opponents = plan.format == Format::gauntlet ? std::min(later, 1) : later;
    for (int earlier = 0; earlier < opponents; ++earlier) {
      round.push_back({earlier, later});
    }
  }
  return round;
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
    Round round = single_round(plan);
    const long matches = std::ssize(round) * plan.games;
    return {{std::move(round)}, 1, matches};
  }
  const bool is_swiss = plan.format == Format::swiss;
  Swiss swiss(entrants);
  Schedule schedule{{is_swiss ? swiss.pair() : knockout_start(entrants)},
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
  return schedule;
}

std::vector<Slot> slots_of(const Plan& plan, const Schedule& schedule, int round) {
  const Round& pairings = schedule.rounds.at(round - 1);
  const int step = plan.is_solo() ? 1 : 2;
  std::vector<Slot> slots;
  for (int game = 0; game < plan.games; game += step) {
    for (int pairing = 0; std::cmp_less(pairing, pairings.size()); ++pairing) {
      const bool is_bye = !plan.is_solo() && pairings[pairing].second == kNoOne;
      for (int leg = 0; leg < step && !is_bye; ++leg) {
        slots.push_back({round, pairing, game + leg});
      }
    }
  }
  return slots;
}

std::vector<int> seats_of(const Plan& plan, const Schedule& schedule, const Slot& slot) {
  const auto [first, second] = schedule.rounds.at(slot.round - 1).at(slot.pairing);
  if (plan.is_solo()) {
    return {first};
  }
  return slot.game % 2 == 0 ? std::vector{first, second} : std::vector{second, first};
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

}  // namespace agon::tournament
