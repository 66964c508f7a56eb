// Playing one match. The loop names no game.
#pragma once

#include "judge/agent/agent.hpp"
#include "judge/match/log_writer.hpp"
#include "judge/referee/catalog.hpp"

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

struct MatchHooks {
  /// Called after each round, with the number of the next turn. Returning false stops the match.
  std::function<bool(int turn, Referee& referee)> after_round;

  /// If set, a seat that ran out of time is not ended at once: its input is closed, and this is
  /// called if that shakes its answer loose.
  std::function<void(int seat)> on_unflushed;
};

/// An agent's fault is a verdict in the result. The host's is a HostError, and then the log has no
/// result.
ResultRecord play_match(const MatchSettings& settings, LogWriter& log,
                        const MatchHooks& hooks = {});

/// A seed for `game` from the system's random source, or derived one-way from another seed.
std::string random_seed(const GameInfo& game);
std::string derived_seed(const GameInfo& game, const std::string& seed, const std::string& purpose);

}  // namespace agon
