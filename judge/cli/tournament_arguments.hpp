// The settings of `agon tournament`, from its flags and from a TOML file.
#pragma once

#include "judge/cli/match_flags.hpp"
#include "judge/game/external/manifest.hpp"

namespace agon::judge::cli {

struct TournamentArguments {
  std::string game;
  std::vector<std::string> agents;
  fs::path base;  ///< Where the game's and the agents' relative paths start.
  std::optional<std::string> out;
  std::optional<std::string> format;
  std::optional<std::string> boards;
  std::optional<std::string> on;
  std::optional<int> games;
  std::optional<int> rounds;
  std::optional<int> seats;
  std::optional<int> jobs;
  std::optional<int> tasks;
  std::optional<std::string> partition;
  std::optional<std::string> time;
  std::vector<std::string> sbatch;
  bool allow_tcp = false;
  bool accept_changed_game = false;
  bool plan_only = false;
  MatchFlags flags;
};

inline constexpr int kMaxGames = 5'000'000;
inline constexpr int kMaxRounds = 1000;
inline constexpr int kMaxTasks = 1000;

/// Fills in from the file what the flags left open. Its paths are relative to its own folder.
void read_tournament_file(const fs::path& path, TournamentArguments& arguments);

}  // namespace agon::judge::cli
