// The settings and agents of a series of matches, as an event's folder keeps them. With these, the
// folder is all that a worker or a resumed run needs.
#pragma once

#include "judge/match/spec.hpp"
#include "judge/platform/files.hpp"

namespace agon::judge {

/// Creates an event's folder if it is missing, for its owner alone, and locks it until the result
/// is closed. Throws InputError if another run has the lock, or if the folder has other files but
/// no settings file called `mark`. What a run leaves that fails before it writes that file is
/// allowed.
Fd claim_folder(const fs::path& folder, const std::string& mark);

/// The external game that `stored` was read from, as its files are now: in `folder` if that is
/// given. Throws InputError unless the user trusts that folder, or if the game no longer fits the
/// settings.
MatchSettings with_present_game(MatchSettings stored, const std::optional<std::string>& folder);

/// Puts that game into an event's settings file, and copies it into the event's folder. The field
/// "earlier_games" lists the hashes of those that it replaces.
void change_stored_game(const fs::path& file, int version,
                        const std::optional<std::string>& folder);

/// Throws InputError unless `game` is that of the stored settings `json`, with the same files.
void require_same_game(const Json& json, const GameType& game);

/// The fields of the hosting that read_settings() takes. Throws InputError.
Hosting read_hosting(const Json& json);

/// Copies the game, the table of languages and the agents into the folder, and sets `Agent::kept`.
void keep_programs(const MatchSettings& settings, std::vector<Agent>& agents,
                   const fs::path& folder);

/// The fields that read_settings() takes.
OrderedJson settings_json(const MatchSettings& settings);
/// Throws InputError.
MatchSettings read_settings(const Json& json, const fs::path& folder);

/// The record of a kept agent. One that cannot play needs no files, and has only its `failure`.
OrderedJson agent_json(const Agent& agent);
/// Builds the game and the agents of such records. An agent that could play when it was recorded,
/// and cannot here, is a HostError.
std::vector<Agent> ready_kept_agents(const Json& records, const MatchSettings& settings,
                                     const fs::path& folder);

/// Only its owner can read the file: whoever knows the seed knows every game that is still to come.
void write_settings_file(const fs::path& path, const OrderedJson& json, bool overwrite);
/// Gives the file's JSON to `read`. An InputError gets the file's name.
void read_settings_file(const fs::path& path, int version,
                        const std::function<void(const Json&)>& read);

/// Throws InputError unless the field is a number from `min` to `max`.
double number_within(const Json& json, const char* key, double min, double max);
/// Throws InputError unless the field "version" is `version`.
void require_version(const Json& json, int version);

}  // namespace agon::judge
