// The timing loop of the engine benchmarks.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace agon::bench {

/// Makes the compiler produce `value`, though nothing reads it.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// The median time of `runs` calls of `work`, after one more to warm up.
template <class Work>
double median_seconds(Work work, int runs = 9) {
  work();
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace agon::bench
