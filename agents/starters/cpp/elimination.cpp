// Tries 200 random swaps, and plays the one that scored most.
#include <agon/elimination.hpp>

#include <string>

namespace {

int ai(const agon::EliminationEnv& env, agon::Turn& turn) {
  int best_action = 0;
  int best_reward = -1;
  for (int tried = 0; tried < 200 && !turn.deadline.expired(); ++tried) {
    const int action = turn.rng.below(env.action_count());
    agon::EliminationEnv trial = env;
    const int reward = trial.step(action).reward;
    if (reward > best_reward) {
      best_action = action;
      best_reward = reward;
    }
  }
  turn.note = "expects " + std::to_string(best_reward);  // Shown in the replay.
  return best_action;
}

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }
