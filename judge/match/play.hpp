// Playing one match of any game.
#pragma once

#include "judge/game/driver.hpp"
#include "judge/match/spec.hpp"

namespace agon::judge {

/// An agent's fault is a verdict in the result. If the match cannot be played, this throws
/// HostError, InputError or Cancelled, and the log has no result. No process outlives the call,
/// except those that stay in `hooks.process_pool`.
ResultRecord play_match(const MatchSpec& spec, const ProgramStore& programs, LogWriter& log,
                        const MatchHooks& hooks = {});

/// play_match() for callers that have no executor. After a TimingDoubt it warns and plays the match
/// again, twice at most.
ResultRecord play_until_sure(const MatchSpec& spec, const ProgramStore& programs, LogWriter& log,
                             const MatchHooks& hooks);

/// How a log's header describes an agent that runs under `hosting`, without its limits.
AgentRecord agent_record(const Agent& agent, const Hosting& hosting);

/// Starts an agent's process, or listens for it and prints how to connect.
std::unique_ptr<Channel> open_channel(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                      const Limits& limits);

/// Waits until the players have arrived. A remote one is dismissed after `connect_ms`. There is no
/// such limit for a process, because its set-up is the host's work.
void await_arrival(EventLoop& loop, std::span<Player* const> players, std::span<const Agent> agents,
                   int connect_ms);

}  // namespace agon::judge
