// What standings need of each finished match.
#pragma once

#include <agon/protocol/verdict.hpp>

#include <compare>
#include <map>
#include <string>
#include <vector>

namespace agon::tournament {

/// A match's place in its tournament.
struct Slot {
  int round = 1;    ///< From 1.
  int pairing = 0;  ///< From 0 within the round; in a solo game, the agent.
  int game = 0;     ///< From 0 within the pairing. Games 2k and 2k + 1 share a seed and swap seats.

  auto operator<=>(const Slot&) const = default;
};

struct Played {
  struct Seat {
    int agent = 0;  ///< Its place among the plan's entrants.
    int rank = 1;
    double score = 0;
    double think_ms = 0;
    Verdict verdict = Verdict::ok;
  };

  std::vector<Seat> seats;

  /// In a game of two: 1 for a win, 0.5 for a draw.
  [[nodiscard]] double points(std::size_t seat) const {
    const int lead = seats.at(1 - seat).rank - seats.at(seat).rank;
    return lead == 0 ? 0.5 : static_cast<double>(lead > 0);
  }
};

/// Ordered, so that sums over it do not depend on which match happened to end first.
using Results = std::map<Slot, Played>;

}  // namespace agon::tournament
