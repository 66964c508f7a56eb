// An Elimination agent's side of the Saiblo platform's protocol. docs/saiblo.md describes it.
#pragma once

#include <agon/agent/connection.hpp>
#include <agon/agent/player.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace agon {

/// Whether `line` is the platform's first: "SEED SEAT".
bool is_saiblo_greeting(std::string_view line);

/// Plays the match that `greeting` began. The platform sends no boards, so the game is kept here.
/// It returns only when the input closes, since the platform may count an earlier exit as a fault.
void speak_saiblo(Player& player, Connection& connection, std::string_view greeting);

/// Throws an InputError which says that the player's game is not played on Saiblo.
void refuse_saiblo(Player& player, Connection& connection, std::string_view greeting);

/// The whole numbers that make up a line; none if it holds anything else.
std::vector<std::uint64_t> saiblo_numbers(std::string_view line);

}  // namespace agon
