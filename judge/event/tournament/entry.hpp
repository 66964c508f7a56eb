// Starting a tournament in a folder, or resuming the one that is there.
#pragma once

#include "judge/event/tournament/record.hpp"

#include <string>
#include <vector>

namespace agon::judge::tournament {

/// What the organiser asked for.
struct EntryRequest {
  /// With no entrants yet. An empty seed, or 0 games, rounds or seats, means the stored value or
  /// else the default.
  TournamentPlan plan;
  std::vector<std::string> agents;
  fs::path base;  ///< Where the agents' relative paths start.
  /// A finished tournament or a ladder, whose best agents enter before `agents`, in the order of
  /// its standings. Empty for none.
  fs::path from;
  int top = 0;  ///< How many of those; 0 for all.
  /// Identified agents, best first, that enter instead of those of `from`.
  std::vector<Agent> qualified;
  bool allow_tcp = false;
  GameChange game_change;
  bool accepts_known_seeds = false;
};

/// A tournament that this process may play. No other can until this is destroyed.
struct Entry {
  Fd lock;
  Record record;
};

/// Fills in what the organiser left open, and checks the result. `plan` has its entrants.
TournamentPlan with_defaults(TournamentPlan plan, const std::optional<TournamentPlan>& stored);

/// Checks the request, locks the folder, copies the game and the agents into it, builds the agents
/// and stores the plan.
Entry enter(const EntryRequest& request, const Folder& folder);

/// Resumes a tournament from its folder alone. With `change.folder`, an external game is read from
/// there; it may have other files only if the change is accepted.
Entry reenter(const Folder& folder, const GameChange& change = {});

/// Lets a tournament go on with a mended version of its game, if that differs from its own.
void adopt_game(const Folder& folder, const GamePtr& game);

/// The agents that `request.from` gives.
std::vector<Agent> qualified_agents(const EntryRequest& request);

/// The numbers of the best `top` agents that can still play, best first; of all of them for 0.
/// Among agents of one rank, fewer forfeits decide, then the mean score, then lots from the seed.
std::vector<int> qualifiers_of(const Tournament& tournament, int top);

/// `stored`, with the further games, rounds and agents of `wanted`. Any other difference is an
/// InputError that names it, except that an external game's files may differ if `game_may_change`.
/// An agent that has left need not be listed, and one that was replaced may be listed in any
/// version.
TournamentPlan extend(TournamentPlan stored, const Rulings& rulings, const TournamentPlan& wanted,
                      bool game_may_change);

}  // namespace agon::judge::tournament
