// What the methods of `agon train` share. Each game's are in a file of their own.
#pragma once

#include "agents/training/output_folder.hpp"
#include "judge/cli/parser.hpp"

#include <agon/protocol/json.hpp>
#include <agon/settings.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace agon::judge::cli {

struct TrainFlags {
  Arguments& command;
  std::string game;
  std::string method;
  OptionalText& out = command.text(
      "--out", "DIR", fmt::format("Where to write the files (default: {}-{}/)", game, method));
  bool& force = command.flag("--force", "Start afresh, and replace the files there");
  OptionalText& typed_seed =
      command.text("--seed", "S", "The same seed gives the same outcome (default: 1)");
  std::vector<std::string>& options = command.texts("-o,--option", "KEY=VALUE", "A game option");
  bool& json = command.flag("--json", "Print the outcome as JSON");

  [[nodiscard]] std::uint64_t seed() const;

  /// Every option of the game. `defaults` are values that the flags may override.
  [[nodiscard]] Json game_options(const Assignments& defaults = {}) const;

  /// Calls `train`, prints its summary, and returns the exit status.
  int run(const std::function<TrainingSummary(const OutputFolder&, const Progress&)>& train) const;
};

Subcommand blackjack_training();
Subcommand tetris_training();
/// For a game that has only the two methods of network_method().
Subcommand network_training(const std::string& game, const std::string& summary);
/// `method` is "dqn" or "search", which PyTorch trains.
Subcommand network_method(const std::string& game, const std::string& method);

}  // namespace agon::judge::cli
