// Having an agent go through a logged match, for `agon review`.
//
// The reviewer is asked for its move in each position. Where it differs from the logged one, both
// are played on copies of the game, and the reviewer plays on from each, for all seats. The move's
// loss is the difference between the mover's leads at the ends of those two lines.
#pragma once

#include "judge/game/replay.hpp"
#include "judge/store/agent.hpp"

namespace agon::judge {

struct ReviewSettings {
  fs::path log;
  GamePtr game;
  Agent reviewer;  ///< Prepared.
  Hosting hosting;
  Limits limits;            ///< The reviewer's.
  std::optional<int> seat;  ///< Whose moves to review; all seats' if none.
  int ahead = 1;            ///< The most moves that the reviewer plays on in each line.
  int jobs = 1;
};

/// What the reviewer thinks of one move.
struct Opinion {
  int turn = 0;
  int seat = 0;
  Json played;
  Json preferred;  ///< Null if the reviewer failed on this turn.
  std::string played_text;
  std::string preferred_text;
  /// In the game's score. It is negative if the played move turned out better.
  double loss = 0;
  std::string note;
  MoveNumbers numbers;
  std::string fault;  ///< The reviewer's, if it had one.

  [[nodiscard]] bool differs() const { return fault.empty() && played != preferred; }
};

struct LogSurvey {
  int moves = 0;  ///< Those to review.
  /// The default for ReviewSettings::ahead: one round if moves score during the game, and
  /// otherwise the rest of the game.
  int usual_ahead = 1;
};

/// Plays the log to its end. Throws InputError.
LogSurvey survey_log(const fs::path& log, const GamePtr& game, std::optional<int> seat);

/// An opinion for each move, by rising turn. `on_progress` is called after each, by one thread at a
/// time. Throws InputError if the reviewer cannot start.
std::vector<Opinion> review_match(const ReviewSettings& settings,
                                  const std::function<void(long done)>& on_progress);

}  // namespace agon::judge
