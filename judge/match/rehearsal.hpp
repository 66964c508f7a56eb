// Putting an agent back into a logged position.
#pragma once

#include "judge/agent/agent.hpp"
#include "judge/match/conversation.hpp"
#include "judge/match/replay.hpp"

#include <agon/protocol/messages.hpp>

#include <functional>
#include <string>
#include <vector>

namespace agon {

/// The lines that one seat was sent, byte for byte, each with what it then did.
struct Script {
  struct Cue {
    std::string line;
    Play logged;
  };

  int seat = 0;
  std::string start_line;
  std::vector<Cue> cues;
};

/// The script of the seat that had `turn`, ending with that turn; with its earlier turns if asked.
/// It leaves `replay` just before the turn. Throws InputError if the log has no such turn.
Script script_of(Replay& replay, const fs::path& log, int turn, bool with_earlier);

/// What the agent did with a cue: its reply, or a fault in words.
struct Retake {
  int turn = 0;
  std::optional<Reply> reply;
  Verdict verdict = Verdict::ok;
  std::string fault;
  double ms = 0;
};

/// Plays the script to the agent with no clock, up to its first fault. What it prints goes to
/// `print`.
std::vector<Retake> rehearse(const Script& script, const Agent& agent, const Hosting& hosting,
                             const Limits& limits,
                             const std::function<void(std::string_view)>& print);

}  // namespace agon
