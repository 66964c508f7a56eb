// Starting a tournament in a folder, or taking up the one that is there.
#pragma once

#include "judge/tournament/folder.hpp"

#include <string>
#include <vector>

namespace agon::tournament {

/// What the organiser asked for.
struct Request {
  /// With no entrants yet. An empty seed, or 0 games, rounds or seats, means the stored value or
  /// else the default.
  Plan plan;
  std::vector<std::string> agents;
  fs::path base;  ///< Where the agents' relative paths start.
  bool allow_tcp = false;
  bool game_may_change = false;
};

struct Entry {
  Fd lock;
  Plan plan;
  std::vector<Agent> agents;  ///< In the plan's order, ready to start.
};

/// Checks the request, claims the folder, builds the agents and stores the plan.
Entry enter(const Request& request, const Folder& folder);

}  // namespace agon::tournament
