#include "judge/host/secrets.hpp"
#include "judge/match/briefing.hpp"

namespace agon {

Briefing::Briefing(const GameInfo& game, const HeaderRecord& header, int seat)
    : start_{.game = header.game,
             .seat = seat,
             .seats = static_cast<int>(header.agents.size()),
             .options = header.options,
             .limits = header.limits,
             .agent_seed = derive_number(header.seed, "agent " + std::to_string(seat))},
      clocked_(header.agents.at(seat).clocked),
      account_(header.limits) {
  for (const std::string& name : game.hidden_options) {
    start_.options.erase(name);
  }
}

std::string Briefing::turn_line(int turn, Referee& referee) {
  return to_line(TurnMessage{turn, account_.time_ms(), account_.bank_ms(),
                             std::exchange(history_, {}), referee.observe(start_.seat)});
}

void Briefing::note(const MoveRecord& move, const Effect& effect) {
  const bool own = move.seat == start_.seat;
  if (own && clocked_) {
    account_.charge(move.ms);
  }
  if (own || effect.is_public) {
    history_.push_back({move.seat, move.action});
  }
}

std::string end_line(const ResultRecord& result) {
  EndMessage message;
  for (const SeatResult& seat : result.seats) {
    message.scores.push_back(seat.score);
    message.verdicts.push_back(seat.verdict);
  }
  return to_line(message);
}

}  // namespace agon
