// Measures of how hard a Flood-It board is, for the network of format 2. An area's depth is the
// number of colour changes between it and the region.
#pragma once

#include <agon/games/floodit/board.hpp>

#include <array>

namespace agon::floodit {

inline constexpr int kFeatures = 248;

/// They say where the deep areas lie, which colours are on the ways to them, and how long easier
/// games take. Colours are sorted, so renaming them hardly matters. A solved board has all zeros.
std::array<float, kFeatures> features(const Board& board);

}  // namespace agon::floodit
