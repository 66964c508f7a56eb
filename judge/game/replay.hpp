// Plays a log's actions again on the rules.
#pragma once

#include "judge/game/playback.hpp"

namespace agon::judge {

/// The log is well formed, and disagrees with the rules.
class LogMismatch : public InputError {
 public:
  using InputError::InputError;
};

class Replay final : public Playback {
 public:
  /// Throws InputError if the game has no Referee.
  Replay(const fs::path& path, GamePtr game);

  /// Throws LogMismatch if the wrong seats play in the round, or the rules refuse an action. At the
  /// end of the log, it throws if the logged result is not the one that follows from the moves.
  const std::vector<Play>& next_round() override;
  /// Throws LogMismatch if a reward is not the logged one.
  void advance(const MoveWatcher& each_move) override;
  [[nodiscard]] int turn() const override { return card_.turn(); }
  std::vector<double> scores() override { return referee().outcome().scores; }
  Presenter& presenter() override { return *running_.presenter; }
  ResultRecord computed_result() override { return card_.result(referee().outcome()); }

  [[nodiscard]] const GameType& game() const { return *game_; }
  /// In the position before the next round.
  [[nodiscard]] Referee& referee() const { return *running_.referee; }

  /// Plays all the rest. Throws LogMismatch also if the log has no result, or has it too early.
  ResultRecord verify();

  /// Plays all the rest, and returns a JSON line for each move, with what its seat could see before
  /// the round and after it.
  std::string observations();

 private:
  const Play* peek();
  void compare_result();
  void require_game_over();
  void check(Play& play, int turn, int seat);
  [[noreturn]] void mismatch(int turn, const std::string& what) const;
  [[nodiscard]] std::string hint() const;

  GamePtr game_;
  RunningGame running_;
  Scorecard card_;
  std::optional<Play> ahead_;
  std::vector<Play> round_;
  bool started_ = false;
};

}  // namespace agon::judge
