// Copies of agents inside an event's folder, so that the event needs neither the cache nor the
// paths that the organiser typed. The files of each agent lie in agents/HASH, which only the owner
// can read.
#pragma once

#include "judge/platform/text.hpp"
#include "judge/store/identify.hpp"

#include <nlohmann/json.hpp>

namespace agon::judge {

/// Copies an identified agent into the event's folder, unless it is there already. Returns the
/// record from which agent_from_copy() makes it again, which is also stored in `agent.copy_record`.
Json copy_agent(Agent& agent, const fs::path& event);

/// The agent of a record, identified and ready for prepare_agents(). If the copy is missing or has
/// been altered, the original is used when it still has the recorded hash. Otherwise this throws
/// InputError.
Agent agent_from_copy(const Json& record, const fs::path& event, const Hosting& hosting);

/// The record of a copied agent. One that cannot play needs no files, and has only its `failure`.
OrderedJson agent_json(const Agent& agent);
/// The agents of such records.
std::vector<Agent> agents_from_copies(const Json& records, const fs::path& event,
                                      const Hosting& hosting);

/// Whether the event's folder has the files of that record, unaltered.
bool is_copy_whole(const Json& record, const fs::path& event);

/// Copies `files`, whose hash is `hash`, to the folder `target`, unless they are there already. The
/// folder appears whole or not at all.
void copy_files(const Snapshot& files, const std::string& hash, const fs::path& target);

/// Copies the organiser's table of languages into the event's folder, if there is such a table.
/// It remembers that the user trusts the hosting, so the event can be resumed without --trust.
void copy_languages(const Hosting& hosting, const fs::path& event);
/// `hosting`, with that copy in place of the original.
Hosting with_copied_languages(Hosting hosting, const fs::path& event);

}  // namespace agon::judge
