// The log of any kind of game, a round at a time, for showing it. GameType::open_log() makes one.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/game/scorecard.hpp"
#include "judge/log/reader.hpp"

namespace agon::judge {

/// Whatever is wrong with the log is an InputError that names the line.
class Playback {
 public:
  explicit Playback(const fs::path& log) : reader_(log) {}
  virtual ~Playback() = default;

  [[nodiscard]] const HeaderRecord& header() const { return reader_.header(); }

  /// The next round, not yet played; empty at the end of the log.
  virtual const std::vector<Play>& next_round() = 0;
  using MoveWatcher = std::function<void(const MoveRecord&, const Effect&)>;
  /// Plays that round. `each_move` may be null.
  virtual void advance(const MoveWatcher& each_move) = 0;

  /// Plays on until the next round holds `turn`, or the log ends.
  void seek(int turn, const MoveWatcher& each_move = nullptr) {
    while (!next_round().empty() && turn_of(next_round().back()) < turn) {
      advance(each_move);
    }
  }

  // These three are about the position before the next round.
  [[nodiscard]] virtual int turn() const = 0;
  virtual std::vector<double> scores() = 0;
  virtual Presenter& presenter() = 0;

  /// Whether the presenter shows positions of the game, and not only messages.
  [[nodiscard]] virtual bool shows_positions() const { return true; }
  /// The result that follows from what has been played.
  virtual ResultRecord computed_result() = 0;
  /// Once next_round() is empty: the log's result, unless the log was cut off.
  [[nodiscard]] const std::optional<ResultRecord>& logged_result() const { return logged_; }

  /// If set, it gets each output record as that is passed.
  std::function<void(const OutputRecord&)> on_output;
  /// If set, it gets each raw message of the log, and those then make no rounds.
  std::function<void(const ExchangeRecord&)> on_exchange;

 protected:
  LogReader reader_;
  std::optional<ResultRecord> logged_;
};

/// A moment in a match, as a user names it.
struct MatchMoment {
  std::optional<int> turn;
  std::optional<int> round;  ///< From 0. The seats that move at once share a round.
  std::optional<int> seat;

  /// The number of that turn; nothing if no moment is named. Throws InputError.
  [[nodiscard]] std::optional<int> turn_in(const GameType& game, const fs::path& log,
                                           bool needs_seat) const;
};

}  // namespace agon::judge
