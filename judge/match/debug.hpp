// Putting an agent back into a logged position, for `agon debug`.
#pragma once

#include "judge/game/replay.hpp"
#include "judge/player/clock.hpp"
#include "judge/player/codec.hpp"
#include "judge/store/agent.hpp"

namespace agon::judge {

struct SeatTurn {
  TurnMessage message;
  TimeLimit limit;  ///< What the seat had left for it in the match.
};

/// All that one seat was sent up to a turn.
struct SeatInput {
  int seat = 0;
  StartMessage start;
  std::vector<SeatTurn> turns;
  Play logged;  ///< What the seat did on that turn.
};

/// The seat that had `turn`. Throws InputError if the log has no such turn.
int seat_with_turn(const fs::path& log, int turn);

/// The turn to play again, and what decides the time limits of the agent that plays it.
struct RerunTarget {
  int seat = 0;
  int turn = 0;
  bool with_earlier = false;  ///< Whether the agent gets the seat's earlier turns first.
  std::string protocol;
  double time_factor = 1;  ///< That of the Agent.
};

/// The input for that turn. This leaves `replay` just before the turn.
SeatInput input_of(Replay& replay, const RerunTarget& target);

struct RerunHooks {
  std::function<void(std::string_view text)> on_output;
  /// Called after a few seconds without an answer, and then ever more rarely.
  std::function<void(int turn, double waited_ms, const TimeLimit& limit)> on_silence;
};

/// Sends the input to an agent, and checks its last answer against the rules. An earlier fault ends
/// the run. The log's time limits are enforced if `hosting.clock` is set.
Response rerun(const SeatInput& input, Replay& replay, const Agent& agent, const Hosting& hosting,
               const RerunHooks& hooks);

}  // namespace agon::judge
