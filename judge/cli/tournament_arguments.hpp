// The arguments of `agon tournament`, from its flags and from a tournament file.
#pragma once

#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/stages.hpp"

namespace agon::judge::cli {

inline constexpr double kMaxAnchorElo = 100'000;

struct TournamentArguments : Arguments {
  // What table() and a tournament file set.
  tournament::EntryRequest request;  ///< Its plan's game, format and boards are filled in later.
  std::string out;
  std::string format = "round-robin";
  std::string boards;
  tournament::Anchor anchor;
  /// The [[stage]] tables of a file.
  Json stages = Json::array();

  std::string& game = positional(
      "GAME", "A game, a folder with a game.toml, or a FILE.toml that holds all the settings");
  std::vector<std::string>& agents = positionals("AGENT", kAgentHelp, /*required=*/false);
  GivenSettings& given = settings(table());
  bool& changed_game =
      flag("--accept-changed-game",
           "Resume although an external game's files have changed, as after mending its referee",
           request.game_change.is_accepted);
  bool& known_seeds = flag("--accept-known-seeds",
                           "Take a late agent although replays of its seeds have been shown",
                           request.accepts_known_seeds);
  bool& plan_only =
      flag("--plan-only", "Build the agents and store the settings, for `agon worker`");
  ExecutorFlags executor{*this};
  MatchFlags flags{*this};

  /// The rows of its plan, and of the settings that become part of the plan in another form.
  SettingsTable table();
};

/// Adds the file's settings to the typed ones. Its paths are relative to its own folder.
void read_tournament_file(const fs::path& path, TournamentArguments& arguments);

}  // namespace agon::judge::cli
