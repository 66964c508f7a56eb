// Self-play: agents play many games, whose moves become shards of training data. The folder has the
// shards, and the logs of the games that are in no shard yet.
#pragma once

#include "judge/event/results/verification.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::selfplay {

inline constexpr int kMaxGames = 1'000'000'000;

struct SelfPlaySettings {
  MatchSettings match;
  int games = 100;
  int seats = 0;
  int shard_games = 100;
};

/// The settings that self-play has beside those of its matches.
SettingsTable selfplay_table(SelfPlaySettings& settings);

struct Summary {
  long games = 0;  ///< In shards.
  long shards = 0;
  // These two count what this run put into shards.
  long moves = 0;
  long forfeits = 0;
  Unplayed unplayed;
};

/// What the folder's shards hold.
Summary count_shards(const EventFolder& folder);

/// Plays the games that are in no shard, and packs each shard when its last game is over. A worker
/// packs none.
Summary play_games(const EventFolder& folder, const Execution& execution,
                   const ProgressFunction& on_progress);

/// Checks the shards' checksums, and the logs that the folder still has.
void verify(const EventFolder& folder, const GameVersions& games, Verification& found);

}  // namespace agon::judge::selfplay
