// Pierre Dellacherie's player of 2003. It plays to stay alive, so it keeps the well nearly empty
// and scores little.
#include <agon/tetris.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Dellacherie's six features and weights");
  return controller.run([](const agon::TetrisEnv& env) {
    return env.steps_to(
        agon::tetris::best_placement(env.game(), env.state(), agon::tetris::kDellacherie));
  });
}
