// All that one seat is ever told. The turn driver sends it, and `agon debug` makes it again from a
// log.
#pragma once

#include "judge/game/referee.hpp"
#include "judge/player/clock.hpp"

#include <agon/game.hpp>
#include <agon/protocol/messages.hpp>

namespace agon::judge {

/// How the time of a logged agent is charged, as its start message says.
Charging charging_of(const AgentRecord& agent);

class SeatView {
 public:
  /// `time_factor` is that of the seat's Agent.
  SeatView(const GameInfo& game, const HeaderRecord& header, int seat, double time_factor = 1);

  [[nodiscard]] const StartMessage& start_message() const { return start_; }
  /// Its history holds the moves that were noted since the last call.
  TurnMessage turn_message(int turn, Referee& referee) {
    account_.set_move_ms(
        std::round(time_factor_ * referee.time_factor(start_.seat) * start_.limits.move_ms));
    return {turn, account_.time_ms(), account_.bank_ms(), std::exchange(history_, {}),
            referee.observe(start_.seat)};
  }

  /// For a turn whose message is not made.
  void forget_history() { history_.clear(); }

  /// Takes note of any seat's move. The first `free_ms` of its time are not charged.
  void note(const MoveRecord& move, const Effect& effect, double free_ms = 0);

  [[nodiscard]] const TimeAccount& account() const { return account_; }

 private:
  StartMessage start_;
  bool clocked_;
  double time_factor_;
  TimeAccount account_;
  std::vector<PublicMove> history_;
};

}  // namespace agon::judge
