// Tries every resting place, and keeps the well low and free of holes.
#include <agon/tetris.hpp>

#include <algorithm>

namespace {

int badness(const agon::tetris::Board& board) {
  int heights = 0;
  int squares = 0;
  for (int x = 0; x < agon::tetris::kWidth; ++x) {
    heights += board.height(x);
    squares += board.height(x) * board.height(x);
  }
  const int holes = heights - board.count();
  return squares + 40 * holes;
}

agon::tetris::Steps ai(const agon::TetrisEnv& env) {
  return std::ranges::min(env.moves(), {}, [&](const agon::tetris::Steps& steps) {
    agon::TetrisEnv trial = env;
    return badness(trial.step(steps).board);
  });
}

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }
