// Putting an agent back into a logged position, for `agon debug`.
#pragma once

#include "judge/game/replay.hpp"
#include "judge/player/codec.hpp"
#include "judge/store/agent.hpp"

namespace agon::judge {

/// All that one seat was sent up to a turn.
struct SeatInput {
  int seat = 0;
  StartMessage start;
  std::vector<TurnMessage> turns;
  Play logged;  ///< What the seat did on that turn.
};

/// The input of the seat that had `turn`. It holds only that turn, unless `with_earlier`. This
/// leaves `replay` just before the turn, and throws InputError if the log has no such turn.
SeatInput input_of(Replay& replay, const fs::path& log, int turn, bool with_earlier);

/// Sends the input to an agent, with no clock, and checks its last answer against the rules. An
/// earlier fault ends the run. What the agent prints goes to `print`.
Response rerun(const SeatInput& input, Replay& replay, const Agent& agent, const Hosting& hosting,
               const std::function<void(std::string_view)>& print);

}  // namespace agon::judge
