// Tries every line of a few colours, and asks a trained network how many moves each leaves.
#include <agon/floodit.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/search/lookahead.hpp>
#include <agon/trained/floodit_dqn.hpp>

#include <map>
#include <optional>

int main(int argc, char** argv) {
  using agon::FloodItNetwork;
  agon::Controller controller(argc, argv, "Looks ahead with a deep Q-network");
  const int depth = controller.integer("depth", 1, 1, 30, "Moves to look ahead, if time allows");
  std::optional<FloodItNetwork> network;
  controller.file("Weights from `agon train floodit`", [&](const std::string& path) {
    network = agon::read_network<FloodItNetwork>(path);
  });
  if (!network) {
    network = agon::parse_network<FloodItNetwork>(agon::floodit::kTrainedDqn);
  }

  return controller.run([&](const agon::FloodItEnv& env, const agon::Turn& turn) {
    // Lines in another order often reach the same region.
    std::map<decltype(env.state().flood.region.words), float> known;
    const auto worth = [&](const agon::FloodIt::State& state) {
      const auto [entry, is_new] = known.try_emplace(state.flood.region.words, 0.0F);
      if (is_new && !env.game().solved(state)) {
        entry->second = std::max(1.0F, network->moves_needed(env.game().board(state)));
      }
      return -(static_cast<float>(state.moves) + entry->second);
    };
    return agon::best_line(env.game(), env.state(), depth, worth, turn.deadline).front();
  });
}
