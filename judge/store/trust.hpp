// What the user has allowed. An event's folder may come from anyone, so its settings grant nothing.
//
// Playing without the sandbox needs --no-sandbox on each command. A mount, a folder of packages, a
// table of languages or a game's folder is trusted once the user has named it for an event on this
// machine, or has given --trust. The cache remembers that.
#pragma once

#include "judge/store/agent.hpp"

namespace agon::judge {

/// The flags of this command line.
struct Permissions {
  bool no_sandbox = false;
  bool trusts_folder = false;
};

/// Change them only before any thread starts.
Permissions& permissions();

/// On a system that has no sandbox, this file says that the user has agreed to that.
fs::path consent_file();

/// Remembers the mounts, the packages and the languages of `hosting`, if the user typed them.
void remember_trust(const Hosting& hosting);
/// Throws InputError if `hosting` was read from a folder, and asks for more than the user allows.
void require_trust(const Hosting& hosting);

void remember_game_folder(const fs::path& folder);
bool is_trusted_game_folder(const fs::path& folder);

}  // namespace agon::judge
