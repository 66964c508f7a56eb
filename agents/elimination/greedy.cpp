// Plays the swap that scores most right now. It does not ask what that leaves for the opponent:
// env.scored_swaps() is the place to start on an agent that does.
#include <agon/elimination.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The exact best swap, lowest number on ties");
  return controller.run([](const agon::EliminationEnv& env) { return env.best_swap().action; });
}
