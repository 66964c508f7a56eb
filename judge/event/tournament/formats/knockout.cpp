#include "judge/event/tournament/formats/knockout.hpp"

#include <bit>
#include <numeric>
#include <tuple>

namespace agon::judge::tournament {

int knockout_rounds(int entrants) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(entrants - 1)));
}

std::vector<int> seeding_of(const TournamentPlan& plan) {
  std::vector<int> seeds(plan.entrants.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::ranges::stable_partition(seeds, [&](int agent) {
    return plan.forfeits_earn() || plan.entrants[agent].failure.empty();
  });
  return seeds;
}

Tie tie_of(const Lineup& agents, int advancing, Slot slot, const Results& results,
           const TournamentPlan& plan, const Rulings& rulings) {
  const bool is_whole = missing_games(agents, slot, plan.games, results, rulings) == 0;
  // If an agent withdrew after the last game of its tie, the result stands.
  const bool is_walkover = !is_whole && rulings.any_absent(agents);
  Tie tie{.agents = agents,
          .points = std::vector<double>(std::max<std::size_t>(2, agents.size())),
          .order = agents,
          .advancing = advancing,
          .is_over = is_whole || is_walkover};
  const auto side_of = [&](int agent) { return std::ranges::find(agents, agent) - agents.begin(); };
  std::vector<int> forfeits(agents.size());
  std::vector<double> scores(agents.size());
  for (const Played& played : games_of(results, slot.round, slot.pairing, plan.games)) {
    for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
      const auto side = side_of(played.seats[seat].agent);
      tie.points.at(side) = tidy_points(tie.points.at(side) + played.points(seat));
      scores[side] += (plan.game().higher_is_better ? 1 : -1) * played.seats[seat].score;
      forfeits[side] += played.seats[seat].verdict == Verdict::ok ? 0 : 1;
    }
  }
  std::ranges::sort(tie.order, std::greater{}, [&](int agent) {
    const auto side = side_of(agent);
    return std::tuple(!rulings.is_disqualified(agent), !(is_walkover && rulings.is_absent(agent)),
                      tie.points[side], -forfeits[side], scores[side], -agent);
  });
  if (is_walkover) {
    tie.decided_by = Tie::DecidedBy::walkover;
  } else if (advancing < std::ssize(agents) && tie.points[side_of(tie.order[advancing - 1])] ==
                                                   tie.points[side_of(tie.order[advancing])]) {
    tie.decided_by = Tie::DecidedBy::tie_break;
  }
  return tie;
}

}  // namespace agon::judge::tournament
