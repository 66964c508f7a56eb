// Players for people in browsers.
//
// For each person, a server on its own threads shows the match and takes moves. It follows the game
// on a referee of its own, so it can refuse an illegal move instead of passing it on. It answers
// only at an address that holds the seat's token.
#pragma once

#include "judge/game/driver.hpp"

namespace agon::judge::web {

class HumanPage;

class HumanSeats {
 public:
  /// Starts a server and prints its address. It fits MatchHooks::add_human.
  void add(MatchContext& match, const Player::Options& options);

  /// After the match: goes on serving until each browser that took part has stored the result, for
  /// at most `max_ms`.
  void deliver_results(int max_ms) const;

 private:
  std::map<int, std::shared_ptr<HumanPage>> pages_;  ///< By seat.
};

}  // namespace agon::judge::web
