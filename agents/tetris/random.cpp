#include <agon/tetris.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Any resting place");
  return controller.run([](const agon::TetrisEnv& env, agon::Turn& turn) {
    return env.steps_to(turn.rng.pick(env.placements()));
  });
}
