// A seat for an AI that was written for Saiblo's Elimination contest. It turns the judge's JSON
// lines into the contest's text, and the AI's frames into replies, so the match loop sees an agent
// like any other.
#pragma once

#include "judge/seat/seat.hpp"

#include <agon/protocol/json.hpp>

#include <memory>
#include <string>

namespace agon::saiblo {

std::unique_ptr<Seat> as_elimination_agent(std::unique_ptr<Seat> ai);

/// Why such an AI cannot play a built-in or refereed game with these options; empty if it can.
std::string elimination_objection(const std::string& game, const Json& options);

/// A frame's body as an action: [r1, c1, r2, c2], or else the text, which the rules then refuse.
Json read_swap(std::string_view body);

}  // namespace agon::saiblo
