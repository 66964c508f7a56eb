#include <agon/floodit.hpp>

#include <vector>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Plays any colour");
  const bool useful = controller.flag("useful", false, "Only colours that grow the region");

  return controller.run([useful](const agon::FloodItEnv& env, agon::Turn& turn) {
    const std::vector<int> colors = env.moves();
    return useful ? turn.rng.pick(colors) : turn.rng.below(env.action_count());
  });
}
