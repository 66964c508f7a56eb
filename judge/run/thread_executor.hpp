// Playing matches side by side on this machine.
#pragma once

#include "judge/run/executor.hpp"

namespace agon::judge {

/// Plays a match, and throws as play_match() does.
using MatchFunction =
    std::function<ResultRecord(const MatchSpec&, LogWriter&, const std::stop_token&)>;

/// Plays `jobs` matches at once. A match that fails is tried again with nothing else running,
/// because the usual cause is too much at once; after a fault of the host, it also runs one job
/// fewer for a while. The destructor cancels what is under way.
std::unique_ptr<Executor> make_thread_executor(MatchFunction play, ResultStore& store, int jobs);
std::unique_ptr<Executor> make_thread_executor(const ProgramStore& programs, ResultStore& store,
                                               int jobs);

}  // namespace agon::judge
