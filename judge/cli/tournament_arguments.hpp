// What the commands for tournaments share.
#pragma once

#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/tournament/stages.hpp"

namespace agon::judge::cli {

struct TournamentArguments {
  std::string game;
  tournament::EntryRequest request;  ///< Its plan's game, format and boards are filled in later.
  std::string out;
  std::string format = "round-robin";
  std::optional<std::string> boards;
  std::optional<std::string> from;
  std::optional<std::string> anchor;
  double anchor_elo = 0;
  /// The [[stage]] tables of a file.
  Json stages = Json::array();
  std::optional<Parser> command;
  bool plan_only = false;
  PlaceFlags place;
  MatchFlags flags;
};

/// Fills in from the file what the flags left open. Its paths are relative to its own folder.
void read_tournament_file(const fs::path& path, TournamentArguments& arguments);

/// The stages of the file. Each has the settings of `plan`, except those that its table gives.
std::vector<tournament::Stage> stages_of(const TournamentArguments& arguments,
                                         const tournament::Plan& plan);

/// Plays what the tournament lacks, with a progress bar.
void play_with_progress(tournament::Record& record, const PlaceFlags& place);

/// Prints the standings of an event: of every stage that has started, or as JSON of the last.
void print_standings(const fs::path& event, bool json,
                     const std::optional<tournament::Anchor>& anchor = {});

inline constexpr const char* kFolderHelp = "The tournament's --out folder";
inline constexpr double kMaxAnchorElo = 100'000;

}  // namespace agon::judge::cli
