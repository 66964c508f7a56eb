// Giving each agent the kind of seat that it needs.
#pragma once

#include "judge/agent/agent.hpp"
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

/// Waits until all have arrived. It gives up on a remote seat after `connect_ms`, and never on a
/// process, whose set-up is the host's business.
void await_arrival(EventLoop& loop, std::span<Seat* const> seats,
                   std::span<const Agent* const> agents, int connect_ms);

/// Advice for an agent whose last output shows that it missed a file; else empty.
std::string sandbox_hint(const Agent& agent, std::string_view last_output);

}  // namespace agon
