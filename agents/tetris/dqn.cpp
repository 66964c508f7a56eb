// Puts each piece where a trained network values the board most. It never looks at later pieces.
#include <agon/games/tetris/value_network.hpp>
#include <agon/tetris.hpp>
#include <agon/trained/tetris_dqn.hpp>

#include <algorithm>
#include <optional>

int main(int argc, char** argv) {
  using agon::tetris::ValueNetwork;
  agon::Controller controller(argc, argv, "The placement that a deep Q-network values most");
  std::optional<ValueNetwork> network;
  controller.file("Weights from `agon train tetris dqn`", [&](const std::string& path) {
    network = agon::read_network<ValueNetwork>(path);
  });
  if (!network) {
    network = agon::parse_network<ValueNetwork>(agon::tetris::kTrainedDqn);
  }

  return controller.run([&](const agon::TetrisEnv& env) {
    const auto choices = agon::tetris::afterstates(env.board(), env.piece());
    std::vector<float> values(choices.size());
    std::ranges::transform(choices, values.begin(),
                           [&](const auto& after) { return network->value(after); });
    return env.steps_to(choices.at(std::ranges::max_element(values) - values.begin()).placement);
  });
}
