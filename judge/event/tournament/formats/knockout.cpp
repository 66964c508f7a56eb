#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/plan.hpp"

#include <bit>
#include <tuple>

namespace agon::judge::tournament {

int knockout_rounds(int entrants) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(entrants - 1)));
}

Round knockout_start(int entrants) {
  std::vector<int> order{0};
  for (int size = 2; size < 2 * entrants; size *= 2) {
    std::vector<int> doubled;
    for (const int seed : order) {
      doubled.insert(doubled.end(), {seed, size - 1 - seed});
    }
    order = std::move(doubled);
  }
  Round round;
  for (std::size_t i = 0; i < order.size(); i += 2) {
    round.push_back(order[i + 1] < entrants ? Lineup{order[i], order[i + 1]} : Lineup{order[i]});
  }
  return round;
}

int Tie::winner() const {
  const auto merit = [&](std::size_t side) {
    return std::tuple(points.at(side), -forfeits.at(side), scores.at(side), -agents[side]);
  };
  return agents.size() == 1 || merit(0) > merit(1) ? agents[0] : agents[1];
}

std::vector<Tie> ties_of(const Round& round, const Results& results, int number, const Plan& plan) {
  std::vector<Tie> ties;
  for (const Lineup& agents : round) {
    const auto games = games_of(results, number, static_cast<int>(ties.size()), plan.games);
    Tie& tie = ties.emplace_back(
        Tie{.agents = agents,
            .is_over = agents.size() == 1 || std::ranges::distance(games) == plan.games});
    for (const Played& played : games) {
      for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t side = played.seats[seat].agent == agents[0] ? 0 : 1;
        tie.points.at(side) += played.points(seat);
        tie.scores.at(side) += (plan.game().higher_is_better ? 1 : -1) * played.seats[seat].score;
        tie.forfeits.at(side) += played.seats[seat].verdict == Verdict::ok ? 0 : 1;
      }
    }
  }
  return ties;
}

Round knockout_next(const std::vector<Tie>& ties) {
  Round round;
  for (std::size_t i = 0; i + 1 < ties.size(); i += 2) {
    round.push_back({ties[i].winner(), ties[i + 1].winner()});
  }
  return round;
}

}  // namespace agon::judge::tournament
