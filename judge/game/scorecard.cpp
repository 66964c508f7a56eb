#include "judge/game/scorecard.hpp"
#include "judge/platform/text.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace agon::judge {

Answer to_answer(const Play& play) {
  if (const auto* move = std::get_if<MoveRecord>(&play)) {
    return {move->seat, move->action, Verdict::ok, move->ms};
  }
  return {seat_of(play), std::nullopt, std::get<ForfeitRecord>(play).verdict};
}

Scorecard::Scorecard(const GameInfo& game, const HeaderRecord& header)
    : higher_is_better_(game.higher_is_better),
      result_{.game = header.game, .seed = header.seed},
      rounds_lasted_(header.agents.size(), std::numeric_limits<int>::max()) {
  for (const AgentRecord& agent : header.agents) {
    const Limits& limits = header.limits_of(static_cast<int>(result_.seats.size()));
    const bool is_own_clock = agent.clocked && limits.bank_ms <= game.bank_ms && limits.move_ms > 0;
    time_scales_.push_back(is_own_clock ? 1.0 * game.move_ms / limits.move_ms : 0);
    result_.seats.push_back({.agent = agent.name});
  }
}

std::vector<Effect> Scorecard::advance(Referee& referee, const std::vector<Play>& round) {
  count(round);
  std::vector<Answer> answers = list_of(round, to_answer);
  for (Answer& answer : answers) {
    answer.ms *= time_scales_.at(answer.seat);
  }
  std::vector<Effect> effects = referee.advance(answers);
  for (const ForfeitRecord& forfeit : referee.declared_forfeits()) {
    SeatResult& seat = result_.seats.at(forfeit.seat);
    seat.verdict = forfeit.verdict;
    seat.detail =
        fmt::format("Put out by the referee after turn {}: {}.", turn_ - 1, forfeit.detail);
    rounds_lasted_.at(forfeit.seat) = rounds_ - 1;
  }
  return effects;
}

void Scorecard::count(const std::vector<Play>& round) {
  for (const Play& play : round) {
    if (const auto* move = std::get_if<MoveRecord>(&play)) {
      SeatResult& seat = result_.seats.at(move->seat);
      seat.think_ms += move->ms;
      seat.max_move_ms = std::max(seat.max_move_ms, move->ms);
      ++result_.turns;
      ++turn_;
    } else {
      const auto& forfeit = std::get<ForfeitRecord>(play);
      result_.seats.at(forfeit.seat).verdict = forfeit.verdict;
      result_.seats.at(forfeit.seat).detail = forfeit.detail;
      rounds_lasted_.at(forfeit.seat) = rounds_;
      turn_ += forfeit.turn == kStartUpTurn ? 0 : 1;
    }
  }
  ++rounds_;
}

ResultRecord Scorecard::result(const Outcome& outcome) const {
  ResultRecord result = result_;
  // Seats that forfeit in the same round tie, whatever they had scored.
  const auto standing = [&](std::size_t seat) {
    if (result.seats[seat].verdict != Verdict::ok) {
      return std::tuple(rounds_lasted_[seat], 0.0, 0);
    }
    return std::tuple(rounds_lasted_[seat],
                      higher_is_better_ ? outcome.scores[seat] : -outcome.scores[seat],
                      outcome.tie_break.empty() ? 0 : outcome.tie_break[seat]);
  };
  for (std::size_t seat = 0; seat < result.seats.size(); ++seat) {
    result.seats[seat].score = outcome.scores.at(seat);
    for (std::size_t other = 0; other < result.seats.size(); ++other) {
      result.seats[seat].rank += standing(other) > standing(seat) ? 1 : 0;
    }
  }
  return result;
}

}  // namespace agon::judge
