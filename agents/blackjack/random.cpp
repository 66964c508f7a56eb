#include <agon/blackjack.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Hits or sticks by the toss of a coin");
  return controller.run(
      [](const agon::BlackjackEnv& /*env*/, agon::Turn& turn) { return turn.rng.below(2); });
}
