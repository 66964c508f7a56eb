// Turning a tournament's entrants into agents that can be started, and copying them into the
// folder.
#pragma once

#include "judge/event/tournament/record.hpp"

namespace agon::judge::tournament {

/// The entrant for an identified agent whose spec is read from `base`. Throws InputError for a
/// human, and for a tcp agent unless `allow_tcp`.
Entrant entrant_of(const Agent& agent, const fs::path& base, bool allow_tcp);

/// The entrant's agent, from the copy in the folder. In a folder of version 1 that has no copy, it
/// comes from the path that was typed. Throws InputError if that has changed.
Agent agent_of(const Entrant& entrant, const TournamentPlan& plan, const Folder& folder);

/// Throws InputError if `agent`, which is new code, would play seeds that it may know. Those are
/// all seeds once the tournament is published. If `plays_old_seeds`, they are also those whose
/// replays have been shown, in a solo game or one with secrets, unless the organiser `accepts`
/// that.
void require_unknown_seeds(const std::string& agent, const TournamentPlan& plan,
                           const Folder& folder, bool plays_old_seeds, bool accepts);

/// Builds agents that are entering. If one cannot play, its `failure` says why. Throws InputError
/// if one refuses its parameters.
void build_entering(std::vector<Agent>& agents, const TournamentPlan& plan, const Folder& folder);

/// The agents in the plan's order, ready to start, except those that play no more. One whose build
/// failed when it entered stays failed. If a build worked then and fails here, that is a HostError.
std::vector<Agent> ready_entrants(const Record& record);

/// Copies the game and the agents into a folder that lacks them, such as a folder of version 1.
/// Throws InputError if something that is still needed for play has gone or changed.
void complete_archive(Record& record);

}  // namespace agon::judge::tournament
