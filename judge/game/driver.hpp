// A driver decides whom to ask and what to do with the answers. There are two: turn_driver.cpp for
// games with a Referee, and a relay for games whose own program directs the match.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/game/scorecard.hpp"
#include "judge/log/writer.hpp"
#include "judge/player/player.hpp"
#include "judge/store/agent.hpp"

#include <deque>

namespace agon::judge {

class ProcessPool;

/// Follows a match, and lasts until it is over.
class MatchWatcher {
 public:
  virtual ~MatchWatcher() = default;
  virtual void on_round(const std::vector<Play>& round) = 0;
  virtual void on_result(const ResultRecord& result) = 0;
};

/// How the caller can follow and steer a match. All of it is optional.
struct MatchHooks {
  /// When a stop is requested, the match ends its processes and throws Cancelled.
  std::stop_token stop;
  /// Called after each round with the number of the next turn, and the scores if they are known.
  /// If it returns false, the match ends there, with a result.
  std::function<bool(int turn, const std::vector<double>& scores)> after_round;
  /// If set, an agent that runs out of time is not ended at once. After the match it gets a few
  /// more seconds, and this is called with the time of its move if it answers then. If its answer
  /// comes only when its input is closed, this is called with no time.
  std::function<void(int seat, std::optional<double> ms)> on_late_answer;
  /// Called when a seat forfeits by a fault of its program.
  std::function<void(int turn, int seat, const Response& fault)> on_forfeit;
  /// Adds the player for a person, in the next seat. Without this, `human` is refused.
  std::function<void(MatchContext& match, const Player::Options& options)> add_human;
  /// If set, agents that agree stay alive in this pool for the next match.
  ProcessPool* process_pool = nullptr;
};

/// "on turn 3", or "during start-up".
std::string turn_in_words(int turn);

/// All that belongs to one running match, whatever drives it.
struct MatchContext {
  GamePtr game;
  std::vector<Agent> agents;  ///< By seat.
  Hosting hosting;
  HeaderRecord header;
  LogWriter& log;
  const MatchHooks& hooks;
  EventLoop& loop;
  std::vector<std::shared_ptr<MatchWatcher>> watchers;
  std::deque<Player> players;  ///< By seat.
  /// After the match: the seats whose processes are ready for another.
  std::vector<int> staying;

  [[nodiscard]] int seats() const { return static_cast<int>(agents.size()); }
  [[nodiscard]] GameSetup setup() const { return setup_of(header, hooks.stop); }

  std::vector<Player*> all_players();

  /// The record of a seat's fault, with its detail in words.
  ForfeitRecord forfeit(int turn, int seat, const Response& fault);
  /// The forfeit of a seat whose player is absent from the start: not built, or not connected.
  [[nodiscard]] ForfeitRecord absence(int seat) const;
  /// Adds what the agents have printed to the log.
  void log_output();
};

class GameDriver {
 public:
  virtual ~GameDriver() = default;

  /// Plays the match, and logs all records between the header and the result. It is called once,
  /// when every player has arrived or has been dismissed. An agent's fault is a verdict in the
  /// result. The host's is a HostError, and the game program's is a GameError.
  virtual ResultRecord play() = 0;
};

}  // namespace agon::judge
