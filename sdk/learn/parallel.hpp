// Spreads independent pieces of work over threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace agon {

/// Calls `work(i)` once for each i below `count`, on up to `threads` threads, this one included.
/// An exception from `work` is passed on once all have stopped.
template <class Work>
void parallel_for(int count, int threads, const Work& work) {
  std::atomic<int> next = 0;
  const auto drain = [&] {
    for (int i = next++; i < count; i = next++) {
      work(i);
    }
  };
  std::vector<std::future<void>> others;
  for (int started = 1; started < std::min(threads, count); ++started) {
    others.push_back(std::async(std::launch::async, drain));
  }
  drain();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace agon
