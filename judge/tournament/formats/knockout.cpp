#include "judge/tournament/formats/knockout.hpp"

#include <bit>
#include <tuple>

namespace agon::tournament {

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
    round.push_back({order[i], order[i + 1] < entrants ? order[i + 1] : kNoOne});
  }
  return round;
}

int knockout_winner(const Pairing& pairing, const Tie& tie, bool higher_is_better) {
  const auto merit = [&](std::size_t side, int seed) {
    return std::tuple(tie.points.at(side), -tie.forfeits.at(side),
                      higher_is_better ? tie.scores.at(side) : -tie.scores.at(side), -seed);
  };
  return pairing.second == kNoOne || merit(0, pairing.first) > merit(1, pairing.second)
             ? pairing.first
             : pairing.second;
}

Round knockout_next(const Round& last, const std::vector<Tie>& ties, bool higher_is_better) {
  Round round;
  for (std::size_t i = 0; i + 1 < last.size(); i += 2) {
    round.push_back({knockout_winner(last[i], ties[i], higher_is_better),
                     knockout_winner(last[i + 1], ties[i + 1], higher_is_better)});
  }
  return round;
}

}  // namespace agon::tournament
