// Turning identified agents into programs that are ready to start.
#pragma once

#include "judge/store/identify.hpp"

#include <agon/protocol/limits.hpp>

namespace agon::judge {

/// What the agents are prepared for.
enum class Use : std::uint8_t {
  /// Like `series`, but outside the sandbox an agent runs from its own folder if it can.
  one_match,
  /// Agents run from copies. A build may use the caches of the last build at the same path.
  series,
  /// Agents run from copies, and every build starts clean.
  event,
  /// Like `event`, but a toolchain that the host lacks is only that agent's `failure`.
  survey,
};

/// Copies and builds the agents, and fills in `launch` or `failure`. The agents and their builds
/// can read `game_files`, which is from GameType::shared_files().
void prepare_agents(std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
                    const fs::path& results, Use use, const fs::path& game_files);

/// Identifies and prepares the user's own agents. Here an agent's failure is an InputError.
std::vector<Agent> ready_agents(const std::string& game, const std::vector<std::string>& specs,
                                const Hosting& hosting, const Limits& limits,
                                const fs::path& results, Use use, const fs::path& game_files);

/// Runs a prepared agent with `--describe`, in its sandbox. An SDK agent then prints its summary
/// and its parameters.
struct Description {
  Json json;            ///< Null if it printed no list of parameters.
  std::string refusal;  ///< What it printed, if it ended with an error.
};
Description describe(const Agent& agent, const Limits& limits);

/// Throws InputError if one of the prepared agents declares its parameters, and refuses those that
/// it was given. It would forfeit every game.
void require_known_parameters(const std::vector<Agent>& agents, const Hosting& hosting,
                              const Limits& limits, const fs::path& results,
                              const fs::path& game_files);

/// Throws InputError if `hosting` has limits for a name that none of the agents has.
void require_limited_agents(const std::vector<Agent>& agents, const Hosting& hosting);

/// Throws HostError if files of a prepared agent have gone from the cache.
void require_intact(const Agent& agent);

/// The prepared `agent`, to be started with these KEY=VALUE words in place of any that it has for
/// the same keys.
Agent with_parameters(Agent agent, const Assignments& values);

}  // namespace agon::judge
