// Flood-It as a neural network sees it.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/games/floodit/rules.hpp>

namespace agon {

static_assert(sizeof(ArrayCells) >= floodit::kMaxCells);

template <>
struct ArrayForm<FloodIt> : ArrayDefaults<FloodIt> {
  static std::vector<int> shape(const FloodIt& game) {
    return {game.options().size, game.options().size};
  }
  static int action_count(const FloodIt& game) { return game.options().colors; }
  static void write(const FloodIt& game, const FloodIt::State& state, ArrayCells& out) {
    game.write_cells(state, out.data());
  }

  static bool is_truncated(const FloodIt& game, const FloodIt::State& state) {
    return game.done(state) && !game.solved(state);
  }
};

}  // namespace agon
