// Agents that keep making the referee fail. No I/O.
//
// A match that the referee cannot finish is never scored. So an agent could escape each loss by
// making the referee fail. Such an agent is not ranked until the game is mended.
#pragma once

#include <set>
#include <vector>

namespace agon::judge {

/// A match, or a ladder's set, in which the referee failed.
struct RefereeFailure {
  std::set<int> agents;
  std::set<int> movers;  ///< Those whose moves it was playing then, as far as that is known.

  /// `seats` has the agent of each seat, and `moving` has numbers of seats.
  static RefereeFailure of(const std::vector<int>& seats, const std::vector<int>& moving);
};

/// The agents that are in at least three failures, and in far more than the failures of the other
/// agents explain. `finished` has each agent's number of finished matches or sets, and
/// `all_finished` is the number of those in all.
std::set<int> find_suspects(std::vector<RefereeFailure> failures, const std::vector<int>& finished,
                            long all_finished);

}  // namespace agon::judge
