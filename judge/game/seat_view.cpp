#include "judge/game/seat_view.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge {

Charging charging_of(const AgentRecord& agent) {
  if (!agent.clocked) {
    return Charging::none;
  }
  return agent.remote || agent.timing == "wall" ? Charging::wall : Charging::fair;
}

SeatView::SeatView(const GameInfo& game, const HeaderRecord& header, int seat, double time_factor)
    : start_{.game = header.game,
             .seat = seat,
             .seats = static_cast<int>(header.agents.size()),
             .options = header.options,
             .limits = header.limits_of(seat),
             .agent_seed = derive_number(header.seed, "agent " + std::to_string(seat))},
      clocked_(header.agents.at(seat).clocked),
      time_factor_(time_factor),
      account_(header.limits_of(seat)) {
  start_.clock = charging_of(header.agents[seat]);
  start_.map = game.shows_map ? read_map(header.context) : GameMap();
  for (const std::string& name : game.hidden_options) {
    start_.options.erase(name);
  }
}

void SeatView::note(const MoveRecord& move, const Effect& effect, double free_ms) {
  const bool own = move.seat == start_.seat;
  if (own && clocked_) {
    account_.charge(move.ms - free_ms);
  }
  if (own || effect.is_public) {
    history_.push_back({move.seat, move.action});
  }
}

}  // namespace agon::judge
