// Plays at random among the actions that the observation lists as "legal". If this game's
// observation has no such list, build an action here as its rules say.
#include <agon/agent/controller.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace {

class Bot : public agon::Player {
 public:
  [[nodiscard]] std::string game() const override { return ""; }

  void start(const agon::Seating& /*seating*/, const agon::Json& /*options*/) override {}

  void move(const agon::Json& observation, agon::Turn& turn, agon::Json& action) override {
    if (observation.contains("legal")) {
      action = turn.rng.pick(observation["legal"]);
    } else {
      std::cout << "Write move() for observations like this: " << observation << '\n';
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  Bot bot;
  return agon::Controller(argc, argv).play(bot);
}
