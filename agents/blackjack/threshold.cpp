#include <agon/blackjack.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Hits below a fixed total");
  const int stick = controller.integer("stick", 17, 12, 21, "The lowest total to stick on");
  return controller.run([stick](const agon::BlackjackEnv& env) {
    return env.total() < stick ? agon::blackjack::kHit : agon::blackjack::kStick;
  });
}
