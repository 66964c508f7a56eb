// Giving each agent the kind of seat that it needs.
#pragma once

#include "judge/agent/agent.hpp"
#include "judge/referee/referee.hpp"
#include "judge/seat/seat.hpp"

#include <agon/protocol/limits.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace agon {

/// Starts a process, or listens and prints how to connect.
std::unique_ptr<Seat> open_seat(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                const Limits& limits);

/// The same for the judge's own protocol, into which it translates an AI written for Saiblo.
std::unique_ptr<Seat> open_json_seat(EventLoop& loop, const Agent& agent, const Hosting& hosting,
                                     const Limits& limits);

/// Why the agent's protocol keeps it from playing; empty if it does not.
std::string protocol_objection(const Agent& agent, const GameType& game, const Json& options);
/// Throws that as an InputError.
void require_protocol(const Agent& agent, const GameType& game, const Json& options);

/// `forfeit` with its detail, from what the agent did, why that is wrong, and what it printed last.
ForfeitRecord forfeit_of(const Agent& agent, ForfeitRecord forfeit, const std::string& deed,
                         const std::string& reason, const std::string& last_output);

/// Waits until all have arrived. It gives up on a remote seat after `connect_ms`, and never on a
/// process, whose set-up is the host's business.
void await_arrival(EventLoop& loop, std::span<Seat* const> seats,
                   std::span<const Agent* const> agents, int connect_ms);

/// Advice for an agent whose last output shows that it missed a file; else empty.
std::string sandbox_hint(const Agent& agent, std::string_view last_output);

}  // namespace agon
