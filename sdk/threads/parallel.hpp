// Spreads independent pieces of work over threads.
#pragma once

#include <agon/threads/crew.hpp>

#include <algorithm>
#include <atomic>

namespace agon {

/// Calls `work(i)` once for each i below `count`, on up to `threads` threads, the caller's
/// included. If `work` throws, the exception is rethrown after all threads have stopped.
template <class Work>
void parallel_for(int count, int threads, const Work& work) {
  std::atomic<int> next = 0;
  const auto take_pieces = [&](int /*thread*/) {
    for (int i = next++; i < count; i = next++) {
      work(i);
    }
  };
  if (std::min(threads, count) > 1) {
    Crew(std::min(threads, count)).run(take_pieces);
  } else {
    take_pieces(0);
  }
}

}  // namespace agon
