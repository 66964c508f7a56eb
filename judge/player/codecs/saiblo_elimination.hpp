// The protocol of an AI that was written for Saiblo's Elimination contest, for the built-in game.
#pragma once

#include "judge/player/codec.hpp"

namespace agon::judge::saiblo {

/// Throws InputError unless `game` and `options` are those of the contest.
std::unique_ptr<Codec> make_elimination_codec(const std::string& game, const Json& options);

/// A frame's body as an action: [r1, c1, r2, c2], or else the text, which the rules then refuse.
Json read_swap(std::string_view body);

}  // namespace agon::judge::saiblo
