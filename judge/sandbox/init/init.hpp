// agon-init: the small static program that stands between the judge and every agent.
#pragma once

namespace agon::judge::init {

/// `run FOLDER MAX_PROCESSES [COPYING FROM TO]... -- COMMAND...`: fills the writable folders,
/// starts the agent and watches over it. It is process 1 of the sandbox, or else a subreaper. A
/// limit of 0 is none.
int run(char** arguments);

/// `enter PATH... -- COMMAND...`: for a root judge. Makes the paths reachable for an unprivileged
/// user, in a private mount namespace, then becomes that user and executes the command.
int enter(char** arguments);

/// Prints what failed, with errno's text, and exits.
[[noreturn]] void die(const char* what);

}  // namespace agon::judge::init
