// Self-play: agents play many games, whose moves become shards of training data. The folder has the
// settings in selfplay.json, a copy of the game and the agents, the shards, and the logs of games
// that are in no shard yet.
#pragma once

#include "judge/run/run.hpp"

namespace agon::judge::selfplay {

inline constexpr int kMaxGames = 1'000'000'000;

struct Plan {
  MatchSettings match;
  int games = 0;
  int seats = 0;
  int shard_games = 0;
};

struct Summary {
  long games = 0;  ///< In shards.
  long shards = 0;
  // These two count what this run put into shards.
  long moves = 0;
  long forfeits = 0;
  Unplayed unplayed;
};

class Folder {
 public:
  static bool holds_one(const fs::path& path);

  /// Creates the folder if it is missing, and locks it while this object lives.
  explicit Folder(fs::path path);

  /// Records a new run. If the folder has one, throws InputError unless the plan and the agents are
  /// the same, except for the number of games. An empty seed is the folder's, or else a random one.
  void begin(Plan plan, std::vector<Agent>& agents) const;
  void set_games(int games) const;

  using MakeExecutor = std::function<std::unique_ptr<Executor>(const MatchSettings&,
                                                               const ProgramStore&, ResultStore&)>;
  /// Plays the games that are in no shard. `on_game` gets the finished and the total number.
  [[nodiscard]] Summary play(const MakeExecutor& make_executor,
                             const std::function<void(long, long)>& on_game) const;

 private:
  [[nodiscard]] Plan read(Json& agents) const;

  fs::path path_;
  Fd lock_;
};

}  // namespace agon::judge::selfplay
