// An entrant with a program for each role of a game: a folder whose roles/ holds a file or a folder
// named after each role.
#pragma once

#include "judge/store/languages.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge {

/// Whether the folder has a roles/, and is no program itself.
bool has_roles(const fs::path& folder, const Languages& languages);

/// Fills `entrant.roles` with programs that are ready to start. Throws InputError if one is not.
void prepare_roles(Agent& entrant, const Hosting& hosting, const Limits& limits,
                   const fs::path& results, Use use, const fs::path& game_files);

/// The entrant with its program for `role`, or with a `failure` if it has none. An agent that is
/// one program plays every role.
Agent in_role(Agent entrant, const std::string& role);

}  // namespace agon::judge
