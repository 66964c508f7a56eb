// Playing one match. The loop names no game.
#pragma once

#include "judge/agent/agent.hpp"
#include "judge/match/log_writer.hpp"
#include "judge/match/scorecard.hpp"
#include "judge/referee/catalog.hpp"
#include "judge/seat/seat.hpp"

#include <agon/protocol/log_records.hpp>

#include <functional>
#include <string>
#include <vector>

namespace agon {

struct MatchSettings {
  GamePtr game;
  std::string seed;
  Json options;
  Limits limits;
  Hosting hosting;
  std::vector<const Agent*> agents;  ///< By seat, prepared.
  Json context = Json::object();     ///< Further fields for the log's header.
};

/// Follows a match, and lasts until it is over.
class MatchWatcher {
 public:
  virtual ~MatchWatcher() = default;
  virtual void on_round(const std::vector<Play>& round) = 0;
  virtual void on_result(const ResultRecord& result) = 0;
};

using MatchWatchers = std::vector<std::unique_ptr<MatchWatcher>>;

struct MatchHooks {
  /// Called after each round, with the number of the next turn. Returning false stops the match.
  std::function<bool(int turn, Referee& referee)> after_round;

  /// If set, a seat that ran out of time is not ended at once: its input is closed, and this is
  /// called if that shakes its answer loose.
  std::function<void(int seat)> on_unflushed;

  /// Makes a person's seat, and may add a watcher for it. Without this, `human` is refused.
  std::function<std::unique_ptr<Seat>(EventLoop&, const MatchSettings&, int seat, MatchWatchers&)>
      open_human;
};

HeaderRecord header_of(const MatchSettings& settings);

/// In a forfeit's detail, what the agent printed follows this.
inline constexpr std::string_view kLastOutputHeading = " Its last output:\n";

/// An agent's fault is a verdict in the result. The host's is a HostError, and then the log has no
/// result.
ResultRecord play_match(const MatchSettings& settings, LogWriter& log,
                        const MatchHooks& hooks = {});

/// A seed for `game` from the system's random source, or derived one-way from another seed.
std::string random_seed(const GameType& game);
std::string derived_seed(const GameType& game, const std::string& seed, const std::string& purpose);
std::string derived_seed(const GameInfo& game, const std::string& seed, const std::string& purpose);

}  // namespace agon
