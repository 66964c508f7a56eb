// Tries random swaps on copies of the environment, and plays the one that scored most.
#include <agon/elimination.hpp>

#include <string>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The best of many random swaps");
  const int samples =
      controller.integer("samples", 1000, 1, 2'000'000'000, "Swaps to try, if time allows");

  return controller.run([samples](const agon::EliminationEnv& env, agon::Turn& turn) {
    int best_action = 0;
    int best_reward = -1;
    for (int tried = 1; tried <= samples; ++tried) {
      const int action = turn.rng.below(env.action_count());
      agon::EliminationEnv copy = env;
      const int reward = copy.step(action).reward;
      if (reward > best_reward) {
        best_action = action;
        best_reward = reward;
      }
      // Reading the clock costs about as much as a step, so look only now and then.
      if (tried % 256 == 0 && turn.deadline.if_enforced().expired()) {
        turn.note = "out of time after " + std::to_string(tried) + " samples";
        break;
      }
    }
    return best_action;
  });
}
