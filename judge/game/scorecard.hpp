// The running account of a match, from which its result follows. The drivers and the replay
// both use one, so a log is verified by the code that made it.
#pragma once

#include "judge/game/referee.hpp"

#include <agon/game.hpp>
#include <agon/protocol/log_records.hpp>

#include <variant>
#include <vector>

namespace agon::judge {

/// What one seat did in a round.
using Play = std::variant<MoveRecord, ForfeitRecord>;

inline int turn_of(const Play& play) {
  return std::visit([](const auto& record) { return record.turn; }, play);
}
inline int seat_of(const Play& play) {
  return std::visit([](const auto& record) { return record.seat; }, play);
}

/// The play in the form that Referee::advance() takes.
Answer to_answer(const Play& play);

class Scorecard {
 public:
  Scorecard(const GameInfo& game, const HeaderRecord& header);

  /// Plays a round on the referee, and counts it. Returns an effect for each play.
  std::vector<Effect> advance(Referee& referee, const std::vector<Play>& round);

  /// Only counts the round, for a game that has no Referee.
  void count(const std::vector<Play>& round);

  /// The number of the next turn. A forfeit uses one up, except at start-up.
  [[nodiscard]] int turn() const { return turn_; }

  [[nodiscard]] ResultRecord result(const Outcome& outcome) const;

 private:
  bool higher_is_better_;
  ResultRecord result_;
  std::vector<double> time_scales_;  ///< By seat: what turns a logged time into Answer::ms.
  std::vector<int> rounds_lasted_;
  int rounds_ = 0;
  int turn_ = 0;
};

}  // namespace agon::judge
