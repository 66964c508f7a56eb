// Plays at random among the actions that the observation lists as "legal". Without such a
// list it always plays the same action, so build a better one here as the rules say.
#include <agon/agent/controller.hpp>

#include <nlohmann/json.hpp>

namespace {

class Bot : public agon::Player {
 public:
  [[nodiscard]] std::string game() const override { return ""; }

  void start(const agon::Seating& /*seating*/, const agon::Json& /*options*/) override {}

  void move(const agon::Json& observation, agon::Turn& turn, agon::Json& action) override {
    if (observation.contains("legal")) {
      action = turn.rng.pick(observation["legal"]);
    } else {
      action = agon::Json::parse("null");
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  Bot bot;
  return agon::Controller(argc, argv).play(bot);
}
