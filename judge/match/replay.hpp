// Plays a log's actions again on the rules, a round at a time.
#pragma once

#include "judge/match/log_reader.hpp"
#include "judge/match/scorecard.hpp"
#include "judge/referee/catalog.hpp"

#include <agon/protocol/errors.hpp>

#include <functional>
#include <optional>

namespace agon {

/// The log is well formed, and disagrees with the rules.
class LogMismatch : public InputError {
 public:
  using InputError::InputError;
};

/// The game of a log. `folder` is where an external one is now, if the user says so.
GamePtr game_of(const LogReader& reader, const std::optional<std::string>& folder = std::nullopt);

class Replay {
 public:
  /// Without `game` it uses game_of().
  explicit Replay(const fs::path& path, GamePtr game = nullptr);

  [[nodiscard]] const HeaderRecord& header() const { return reader_.header(); }
  [[nodiscard]] const GameInfo& game() const { return game_->info(); }
  [[nodiscard]] const GameType& type() const { return *game_; }

  /// In the position before the next round.
  Referee& referee() { return *referee_; }
  [[nodiscard]] int turn() const { return card_.turn(); }

  /// The next round, not yet played; empty at the end of the log. Throws LogMismatch if the wrong
  /// seats play in it, or the rules refuse an action.
  const std::vector<Play>& next_round();

  using MoveWatcher = std::function<void(const MoveRecord&, const Effect&)>;

  /// Plays that round.
  void advance(const MoveWatcher& each_move = nullptr);

  /// Plays on until the next round holds `turn`, or the log ends. `each_move` sees what is played.
  void seek(int turn, const MoveWatcher& each_move = nullptr);

  /// Plays all the rest. Throws LogMismatch at the first reward, score or rank that differs, or if
  /// there is no result.
  ResultRecord verify();

  /// Once next_round() is empty: the log's result, unless it was cut off.
  [[nodiscard]] const std::optional<ResultRecord>& logged_result() const { return logged_; }

  /// The result that the rules give for what has been played.
  ResultRecord computed_result() { return card_.result(referee_->outcome()); }

  /// Called for each output record as it is passed.
  std::function<void(const OutputRecord&)> on_output;

 private:
  const Play* peek();
  void check(Play& play, int turn, int seat);
  [[noreturn]] void mismatch(int turn, const std::string& what) const;
  [[nodiscard]] std::string hint() const;

  LogReader reader_;
  GamePtr game_;
  std::unique_ptr<Referee> referee_;
  Scorecard card_;
  std::optional<Play> ahead_;
  std::vector<Play> round_;
  bool started_ = false;
  std::optional<ResultRecord> logged_;
};

int turn_of(const Play& play);
int seat_of(const Play& play);

}  // namespace agon
