// From the words on a command line to agents with names, hashes and recipes.
#pragma once

#include "judge/store/agent.hpp"
#include "judge/store/snapshot.hpp"

namespace agon::judge {

/// The most agents of one command.
inline constexpr int kMaxAgents = 2000;

/// Finds, names and hashes the agents. It runs nothing that a contestant wrote. `results` is the
/// log or results folder, which no agent may see; relative paths start at `base`.
///
/// What is wrong with the organiser's command is thrown. What is wrong with one contestant's files
/// goes into that agent's `failure`, so that a tournament can go on without it.
std::vector<Agent> identify_agents(const std::string& game, const std::vector<std::string>& specs,
                                   const Hosting& hosting, const fs::path& results,
                                   const fs::path& base = {});

/// The files that the agent's hash stands for.
Snapshot snapshot_of(const Agent& agent, const fs::path& results);

}  // namespace agon::judge
