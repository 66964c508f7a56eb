// After each placement, puts the next few pieces down at random, many times. Plays the placement
// that began the best of these lines.
#include <agon/search/sampling.hpp>
#include <agon/tetris.hpp>

#include <vector>

namespace {

using agon::Tetris;
using agon::tetris::Piece;

/// Points, less a price for a ragged board.
double rating(const Tetris::State& state) {
  constexpr double kToppedOut = -1e9;
  const int flaws = 4 * holes(state.board) + row_transitions(state.board) +
                    column_transitions(state.board) + state.board.height();
  return (state.over ? kToppedOut : 0) + state.score - 20 * flaws;
}

}  // namespace

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The best of many random lines");
  const int samples =
      controller.integer("samples", 1000, 1, 2'000'000'000, "Lines to try, if time allows");
  const int depth = controller.integer("depth", 2, 1, 20, "Pieces in a line");

  return controller.run([&](const agon::TetrisEnv& env, agon::Turn& turn) {
    std::vector<Piece> places;
    const auto line = [&](const Piece& first) {
      Tetris::State state = env.state();
      env.game().place(state, first);
      for (int placed = 1; placed < depth && !state.over; ++placed) {
        places.clear();
        for_each_placement(state.board, Tetris::piece(state), agon::tetris::Landing::resting,
                           [&](const Piece& place) { places.push_back(place); });
        env.game().place(state, turn.rng.pick(places));
      }
      return rating(state);
    };
    return env.steps_to(agon::best_by_sampling(
        env.placements(), line, {samples, agon::Judged::by_best, turn.deadline.if_enforced()}));
  });
}
