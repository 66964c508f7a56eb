// Agents that speak lines of plain text: those of a game with `agent_protocols = ["text"]`, and
// engines for chess (UCI) and Go (GTP).
#pragma once

#include "judge/player/codec.hpp"

namespace agon::judge {

/// An observation is {"input": TEXT, "lines": N}, and the action is the agent's next N lines.
std::unique_ptr<Codec> make_text_codec();

// For these two, an observation has `moves`, the whole game in the engine's notation. An action is
// {"uci": MOVE} or {"gtp": MOVE}. Both throw InputError for options that they cannot pass on.
std::unique_ptr<Codec> make_uci_codec(const Json& options);
std::unique_ptr<Codec> make_gtp_codec(const Json& options);

}  // namespace agon::judge
