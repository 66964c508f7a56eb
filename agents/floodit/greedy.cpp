// Tries every line of a few colours, and takes the one that ends with the largest region.
#include <agon/floodit.hpp>
#include <agon/search/lookahead.hpp>
#include <agon/search/plan.hpp>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The largest region after a few moves");
  const int depth = controller.integer("depth", 1, 1, 30, "Moves to look ahead, if time allows");
  const bool replan =
      controller.flag("replan", true, "Plan again after each move; else play the whole plan");

  agon::Plan<agon::FloodItEnv> plan;
  return controller.run([&](const agon::FloodItEnv& env, const agon::Turn& turn) {
    if (replan || !plan.fits(env)) {
      const auto region = [](const agon::FloodIt::State& state) { return state.region; };
      plan.set(env, agon::best_line(env.game(), env.state(), depth, region, turn.deadline));
    }
    return plan.next();
  });
}
