// The arguments of `agon tournament`, from its flags and from a tournament file.
#pragma once

#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/stages.hpp"

namespace agon::judge::cli {

inline constexpr double kMaxAnchorElo = 100'000;

struct TournamentArguments {
  std::string game;
  tournament::EntryRequest request;  ///< Its plan's game, format and boards are filled in later.
  std::string out;
  std::string format = "round-robin";
  std::string boards;
  tournament::Anchor anchor;
  /// The [[stage]] tables of a file.
  Json stages = Json::array();
  bool plan_only = false;
  ExecutorFlags executor;
  MatchFlags flags;

  /// The rows of its plan, and of the settings that become part of the plan in another form.
  SettingsTable table();
};

/// Adds the file's settings to the typed ones. Its paths are relative to its own folder.
void read_tournament_file(const fs::path& path, TournamentArguments& arguments);

}  // namespace agon::judge::cli
