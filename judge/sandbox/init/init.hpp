// agon-init: the small static program that stands between the judge and every agent.
#pragma once

#include "judge/sandbox/init/messages.hpp"

namespace agon::judge::init {

/// `run FOLDER MAX_PROCESSES [COPYING FROM TO]... -- COMMAND...`: fills the writable folders,
/// forks the agent's process and watches over it. It is process 1 of the sandbox, or else a
/// subreaper. The limit counts init too, and 0 is none. It returns only in the agent's process, and
/// gives COMMAND.
char** run(char** arguments);

/// `serve [FOLDER BYTES]... -- ARGUMENTS OF RUN`: becomes a template. For each request of the judge
/// it forks a process that calls run(). In a sandbox, that process first gets namespaces of its
/// own, with an empty file system at each FOLDER. It returns as run() does.
char** serve(char** arguments);

/// `limit all|stack COMMAND...`: sets those resource limits, and executes the command. The size of
/// the stack must be set before a program starts.
int limit(char** arguments);

[[noreturn]] void execute_agent(char** command);

/// Tells the judge that the host could not start the agent, with errno, and exits.
[[noreturn]] void fail(Report::Kind kind = Report::Kind::failed);

/// `enter PATH... -- COMMAND...`: for a root judge. Makes the paths reachable for an unprivileged
/// user, in a private mount namespace, then becomes that user and executes the command.
int enter(char** arguments);

/// Prints what failed, with errno's text, and exits.
[[noreturn]] void die(const char* what);

}  // namespace agon::judge::init
