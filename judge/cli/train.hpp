// What the methods of `agon train` share. Each game's are in a file of their own.
#pragma once

#include "agents/training/output_folder.hpp"
#include "judge/cli/parser.hpp"

#include <agon/protocol/json.hpp>
#include <agon/settings.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace agon::judge::cli {

struct TrainFlags {
  TrainFlags(std::string game, std::string method)
      : game(std::move(game)), method(std::move(method)) {}

  std::string game;
  std::string method;
  std::optional<std::string> out;
  std::optional<std::string> typed_seed;
  std::vector<std::string> options;
  bool force = false;
  bool json = false;

  void add_to(Parser& command);

  [[nodiscard]] std::uint64_t seed() const;

  /// Every option of the game. `defaults` are values that the flags may override.
  [[nodiscard]] Json game_options(const Assignments& defaults = {}) const;

  /// Calls `train`, prints its summary, and returns the exit status.
  int run(const std::function<TrainingSummary(const OutputFolder&, const Progress&)>& train) const;
};

void add_train_blackjack(Parser& train);
void add_train_tetris(Parser& train);
void add_train_dqn(Parser& train);
/// `method` is "dqn" or "search", which PyTorch trains.
void add_network_method(Parser& methods, const std::string& game, const std::string& method);

}  // namespace agon::judge::cli
