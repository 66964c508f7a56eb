// All that one seat is ever told. The match loop sends it; `agon debug` makes it again from a log.
#pragma once

#include "judge/referee/referee.hpp"
#include "judge/seat/clock.hpp"

#include <agon/protocol/log_records.hpp>
#include <agon/protocol/messages.hpp>

#include <string>
#include <vector>

namespace agon {

class Briefing {
 public:
  Briefing(const GameInfo& game, const HeaderRecord& header, int seat);

  [[nodiscard]] std::string start_line() const { return to_line(start_); }

  /// Uses up the history.
  std::string turn_line(int turn, Referee& referee);

  /// Takes note of any seat's move.
  void note(const MoveRecord& move, const Effect& effect);

  [[nodiscard]] bool is_clocked() const { return clocked_; }
  [[nodiscard]] const TimeAccount& account() const { return account_; }

 private:
  StartMessage start_;
  bool clocked_;
  TimeAccount account_;
  std::vector<PublicMove> history_;
};

std::string end_line(const ResultRecord& result);

}  // namespace agon
