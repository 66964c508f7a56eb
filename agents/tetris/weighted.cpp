// Rates each placement by a weighted sum of features. `agon train tetris` finds weights.
#include <agon/tetris.hpp>

#include <string>

namespace {

/// From `agon train tetris genetic`, rounded, in the order of kFeatureNames.
constexpr agon::tetris::Weights kTrained{-0.1504, 0.0700,  -0.2636, -0.2976, -0.8294,
                                         -0.2785, -0.0054, -0.1380, -0.0347, -0.0240,
                                         0.0051,  -0.0292, -0.0062, -0.0512};

}  // namespace

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "A weighted sum of board features");
  agon::tetris::Schedule schedule{{0, kTrained}};
  controller.file("Weights, or a schedule of them, from `agon train tetris`",
                  [&](const std::string& path) { schedule = agon::tetris::read_weights(path); });

  return controller.run([&](const agon::TetrisEnv& env) {
    const auto& weights = agon::tetris::weights_at(schedule, env.state().placed);
    return env.steps_to(agon::tetris::best_placement(env.game(), env.state(), weights));
  });
}
