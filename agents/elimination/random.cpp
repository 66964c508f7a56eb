#include <agon/elimination.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Swaps any two cells");
  return controller.run([](const agon::EliminationEnv& env, agon::Turn& turn) {
    return turn.rng.below(env.action_count());
  });
}
