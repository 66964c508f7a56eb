// On a system that has no sandbox, the user must agree before any agent runs.
#pragma once

namespace agon::judge::cli {

/// Whether agents are to run in the sandbox. Where there is none, and the user has neither given
/// --no-sandbox nor agreed before, this asks at the terminal. It throws InputError without a yes.
bool uses_sandbox(bool no_sandbox);

/// Remembers that the user agrees.
void record_consent();

}  // namespace agon::judge::cli
