// Starting a tournament in a folder, or taking up the one that is there.
#pragma once

#include "judge/event/tournament/folder.hpp"

#include <string>
#include <vector>

namespace agon::judge::tournament {

/// What the organiser asked for.
struct EntryRequest {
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
Entry enter(const EntryRequest& request, const Folder& folder);

/// The plan's agents, in its order, ready to start. Throws InputError if one has changed.
///
/// The first `already_entered` agents were built by an earlier run. If that build failed, they stay
/// failed; if it worked and fails here, that is a HostError. For the others, it notes any failure
/// in `plan`.
std::vector<Agent> ready_entrants(Plan& plan, const Folder& folder, std::size_t already_entered);

}  // namespace agon::judge::tournament
