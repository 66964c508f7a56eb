// Turning the agents of a match or tournament into programs that are ready to start.
//
// What is wrong with the organiser's command is thrown. What is wrong with one contestant's files
// goes into that agent's `failure`, so that a tournament can go on without it.
#pragma once

#include "judge/store/agent.hpp"

#include <agon/protocol/limits.hpp>

#include <string>
#include <vector>

namespace agon::judge {

/// Finds, names and hashes the agents. It runs nothing that a contestant wrote. `results` is the
/// log or results folder, which no agent may see; relative paths start at `base`.
std::vector<Agent> identify_agents(const std::string& game, const std::vector<std::string>& specs,
                                   const fs::path& results, const fs::path& base = {});

/// Stages and builds them, and fills in `launch`.
void prepare_agents(std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
                    const fs::path& results);

/// Both steps, for a single match: here an agent's failure is an InputError too.
std::vector<Agent> ready_agents(const std::string& game, const std::vector<std::string>& specs,
                                const Hosting& hosting, const Limits& limits,
                                const fs::path& results);

/// Appends arguments to a command, also if it is a line for the shell.
void add_arguments(Command& command, const Command& words);

/// The prepared `agent`, to be started with these KEY=VALUE words in place of any that it has for
/// the same keys.
Agent with_parameters(Agent agent, const Assignments& values);

}  // namespace agon::judge
