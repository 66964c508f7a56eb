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

/// Plays the match whose first line was `greeting`. Saiblo sends no boards, so this function tracks
/// the game itself. It returns only when the input closes, because Saiblo may count an earlier exit
/// as a fault.
void speak_saiblo(Player& player, Connection& connection, std::string_view greeting);

/// Throws an InputError which says that the player's game is not played on Saiblo.
void refuse_saiblo(Player& player, Connection& connection, std::string_view greeting);

/// Parses a line of whole numbers. Returns an empty vector if the line holds anything else.
std::vector<std::uint64_t> saiblo_numbers(std::string_view line);

}  // namespace agon
