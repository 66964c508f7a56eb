// The classic Tetris player: rate each placement by a weighted sum of features, and take the best.
#pragma once

#include <agon/games/tetris/rules.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace agon::tetris {

/// The first six are Dellacherie's. docs/games/tetris.md defines them all.
inline constexpr auto kFeatureNames = std::to_array<std::string_view>(
    {"landing_height", "eroded_cells", "row_transitions", "column_transitions", "holes", "wells",
     "hole_depth", "rows_with_holes", "bumpiness", "total_height", "max_height", "lines", "points",
     "danger"});

using Features = std::array<double, kFeatureNames.size()>;
using Weights = Features;

inline constexpr Weights kDellacherie{-1, 1, -1, -1, -4, -1};

/// The features of locking the piece at `placement`, and of the board that this leaves.
Features features(const Tetris& game, const Tetris::State& state, const Piece& placement);

/// The resting place with the highest weighted sum. It chooses one that ends the game only if all
/// of them do.
Piece best_placement(const Tetris& game, const Tetris::State& state, const Weights& weights);

/// Weights that apply from piece number `from` until the next stretch begins.
struct Stretch {
  int from = 0;
  Weights weights{};

  bool operator==(const Stretch&) const = default;
};

/// Stretches in ascending order. The first starts at piece 0.
using Schedule = std::vector<Stretch>;

const Weights& weights_at(const Schedule& schedule, int placed);

/// Plays a whole game, and returns its last state.
Tetris::State play(const Tetris& game, const Schedule& schedule);

/// Reads a weights file, with one set of weights or a schedule. Throws InputError.
Schedule read_weights(const std::string& path);

/// The text of a weights file.
std::string weights_text(const Schedule& schedule);

}  // namespace agon::tetris
