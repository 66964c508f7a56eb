// An Elimination agent's side of the Saiblo platform's protocol. docs/saiblo.md describes it.
#pragma once

#include <agon/agent/connection.hpp>
#include <agon/agent/player.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace agon {

/// Whether `line` is the first line that Saiblo sends: "SEED SEAT".
bool is_saiblo_greeting(std::string_view line);

/// Plays the match whose first line was `greeting`. A game that Saiblo has offers such a function
/// as `Codec::speak_saiblo`, so only that game's agents link it.
using SpeakSaiblo = void (*)(Player& player, Connection& connection, std::string_view greeting);

/// The SpeakSaiblo of every other game. It throws an InputError.
void refuse_saiblo(Player& player, Connection& connection, std::string_view greeting);

/// Parses a line of whole numbers. Returns an empty vector if the line holds anything else.
std::vector<std::uint64_t> saiblo_numbers(std::string_view line);

}  // namespace agon
