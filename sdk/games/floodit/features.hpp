// The features of a Flood-It board that the network of format 2 takes as its inputs. An area's
// *depth* is the number of colour changes between it and the region.
#pragma once

#include <agon/games/floodit/board.hpp>

#include <array>

namespace agon::floodit {

inline constexpr int kFeatures = 248;

/// The features describe where the deep areas lie, which colours are on the paths to them, and how
/// long relaxed games take. Colours are sorted, so renaming them hardly matters. A solved board has
/// all zeros.
std::array<float, kFeatures> features(const Board& board);

}  // namespace agon::floodit
