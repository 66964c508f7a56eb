// Takes the placement that scores most right now. Ties go to the one that leaves the fewest holes,
// and then to the lowest.
#include <agon/tetris.hpp>

#include <algorithm>
#include <tuple>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The most points now, then the fewest holes");
  return controller.run([](const agon::TetrisEnv& env) {
    const auto rating = [&](const agon::tetris::Piece& placement) {
      agon::Tetris::State state = env.state();
      const int points = env.game().place(state, placement);
      return std::tuple(!state.over, points, -holes(state.board), placement.y);
    };
    return env.steps_to(std::ranges::max(env.placements(), {}, rating));
  });
}
