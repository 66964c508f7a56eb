#include <agon/blackjack.hpp>

#include <string>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Plays a table of hits and sticks");
  agon::blackjack::Policy policy;
  controller.file(
      "The policy.json that `agon train blackjack` writes",
      [&](const std::string& path) { policy = agon::blackjack::read_policy(path); },
      /*required=*/true);
  return controller.run([&](const agon::BlackjackEnv& env) { return policy[env.board().index()]; });
}
