// Plays the swap that a trained network values most. It can also try the network's best swaps on
// the engine, which knows the refills, and play the one that scores most.
#include <agon/elimination.hpp>
#include <agon/games/elimination/network.hpp>
#include <agon/protocol/text.hpp>
#include <agon/trained/elimination_dqn.hpp>

#include <cmath>
#include <optional>

int main(int argc, char** argv) {
  using agon::SwapNetwork;
  agon::Controller controller(argc, argv, "The swap that a deep Q-network values most");
  const int simulate =
      controller.integer("simulate", 1, 1, 80'000, "Try this many of its best swaps on the engine");
  // Found by trial: about 5 of 100 swaps may share a cell. To try every swap, the limit must go.
  const int repeats = simulate > 20'000
                          ? simulate
                          : 1 + static_cast<int>(0.45 * std::sqrt(simulate)) + simulate / 200;
  std::optional<SwapNetwork> network;
  controller.file("Weights from `agon train elimination`", [&](const std::string& path) {
    network = agon::read_network<SwapNetwork>(path);
  });
  if (!network) {
    network = agon::parse_network<SwapNetwork>(agon::elimination::kTrainedDqn);
  }

  return controller.run([&](const agon::EliminationEnv& env, agon::Turn& turn) {
    SwapNetwork::ValuedSwap best;
    int best_reward = -1;
    for (const auto& swap :
         network->varied_swaps(env.board(), env.options().colors, simulate, repeats)) {
      agon::Elimination::State state = env.state();
      if (const int reward = env.game().apply(state, swap.action); reward > best_reward) {
        best = swap;
        best_reward = reward;
      }
    }
    turn.note = agon::cat("Q ", best.value);
    return best.action;
  });
}
