// A seeded knockout. Agents are seeded in the order given. The best seeds get the byes, and meet as
// late as possible.
#pragma once

#include "judge/event/tournament/formats/schedule.hpp"

#include <array>

namespace agon::judge::tournament {

/// How a pairing stands. The arrays follow the order of `agents`.
struct Tie {
  Lineup agents;
  std::array<double, 2> points{};
  std::array<int, 2> forfeits{};
  std::array<double, 2> scores{};  ///< Negated in a game where lower is better.
  bool is_over = true;

  /// Who goes on: more points; then fewer forfeits; then the better total score; then the better
  /// seed.
  [[nodiscard]] int winner() const;
};

int knockout_rounds(int entrants);
Round knockout_start(int entrants);
/// The ties of `round`, which is round `number` of the plan.
std::vector<Tie> ties_of(const Round& round, const Results& results, int number, const Plan& plan);
Round knockout_next(const std::vector<Tie>& ties);

}  // namespace agon::judge::tournament
