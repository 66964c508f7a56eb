// The referee of a header game. docs/referee-protocol.md describes its messages.
#pragma once

#include <agon/header/any_game.hpp>
#include <agon/random.hpp>

#include <nlohmann/json.hpp>

#include <functional>

namespace agon {

/// The referee of one match: it answers each of the judge's messages, and throws if the rules fail.
///
/// A seat that forfeits plays `Action{}` from then on, or else a random action, so the others can
/// finish. The match ends at once if fewer than two seats are left.
std::function<Json(const Json&)> referee_of(const AnyGame& game);

/// The number that a match's seed stands for. A seed in digits is that number.
std::uint64_t seed_number(std::string_view seed);

/// The frame that the grid renderer draws; null for a picture that is only text.
Json frame_of(const AnyGame& game, const Picture& picture, const void* default_action);

/// Plays a random game, and returns the first mistake that it finds in the rules, with a
/// `kind` and a `detail`; or else an empty object. `setup` is the referee's, and `agent_setup` is
/// what agents are told.
Json check_rules(const AnyGame& game, const Json& setup, const Json& agent_setup,
                 std::uint64_t seed);

}  // namespace agon
