// Agents kept inside an event's folder, so that the event needs neither the cache nor the paths
// that the organiser typed. The files of each agent lie in agents/HASH, which only the owner can
// read.
#pragma once

#include "judge/store/identify.hpp"

#include <nlohmann/json.hpp>

namespace agon::judge {

/// Copies an identified agent into the event's folder, unless it is there already. Returns the
/// record from which kept_agent() makes it again, which is also stored in `agent.kept`.
Json keep_agent(Agent& agent, const fs::path& event);

/// The agent of a record, identified and ready for prepare_agents(). If the copy is missing or has
/// been altered, the original is used when it still has the recorded hash. Otherwise this throws
/// InputError.
Agent kept_agent(const Json& record, const fs::path& event, const Hosting& hosting);

/// Whether the event's folder has the files of that record, unaltered.
bool is_kept_whole(const Json& record, const fs::path& event);

/// Copies `files`, whose hash is `hash`, to the folder `target`, unless they are there already. The
/// folder appears whole or not at all.
void keep_files(const Snapshot& files, const std::string& hash, const fs::path& target);

/// Copies the organiser's table of languages into the event's folder, if there is such a table.
/// It remembers that the user trusts the hosting, so the event can be resumed without --trust.
void keep_hosting(const Hosting& hosting, const fs::path& event);
/// `hosting`, with that copy in place of the original.
Hosting with_kept_languages(Hosting hosting, const fs::path& event);

}  // namespace agon::judge
