// The settings of `agon tournament`, from its flags and from a TOML file.
#pragma once

#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/game/external/manifest.hpp"

namespace agon::judge::cli {

struct TournamentArguments {
  std::string game;
  tournament::EntryRequest request;  ///< Its plan's game, format and boards are filled in later.
  std::string out;
  std::string format = "round-robin";
  std::optional<std::string> boards;
  std::string on = "local";
  std::optional<int> jobs;
  SlurmOptions slurm;
  std::optional<std::string> partition;
  std::optional<std::string> time;
  std::optional<Parser> command;
  bool plan_only = false;
  MatchFlags flags;
};

inline constexpr int kMaxGames = 5'000'000;
inline constexpr int kMaxRounds = 1000;

/// Fills in from the file what the flags left open. Its paths are relative to its own folder.
void read_tournament_file(const fs::path& path, TournamentArguments& arguments);

}  // namespace agon::judge::cli
