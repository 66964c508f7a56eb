// The forms of AGENT on the command line, and the reference agents.
#pragma once

#include "judge/store/agent.hpp"

#include <string>
#include <vector>

namespace agon::judge {

// `game` is a built-in game's name, or the full path of an external game's folder of agents. Those
// are files and folders like a contestant's, and go by their names without endings.

/// The names of a game's reference agents, sorted.
std::vector<std::string> reference_agents(const std::string& game);

/// Asks a reference agent for its summary and parameters. Only the agent can check its parameters.
/// If it refuses the given ones, this throws an InputError with its words.
Json describe_reference(const Agent& agent);

/// KEY=VALUE words.
Command parameter_words(const Assignments& parameters);

/// Reads `[NAME=]AGENT[@REV][:KEY=VALUE,...]`. Relative paths start at `base`. Throws InputError if
/// there is no such agent.
Agent parse_agent(const std::string& game, const std::string& text, const fs::path& base = {});

}  // namespace agon::judge
