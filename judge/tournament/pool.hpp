// Playing matches side by side on this machine.
#pragma once

#include <cstddef>
#include <functional>

namespace agon::tournament {

/// Calls `play(i)` for each i below `count`, in order of starting, on `jobs` threads. If it returns
/// false, no more are started.
///
/// A HostError is retried a few times, with nothing else running, because the usual cause is too
/// much at once. If it lasts, the matches under way finish and then it is thrown.
void run_pool(std::size_t count, int jobs, const std::function<bool(std::size_t)>& play);

}  // namespace agon::tournament
