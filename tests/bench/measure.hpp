// The timing loop of the engine benchmarks.
#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <vector>

namespace agon::bench {

/// Makes the compiler produce `value`, though nothing reads it.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// The calling thread's CPU time, which other programs on the machine hardly affect.
struct CpuClock {
  static std::chrono::nanoseconds now() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }
};

/// The median time of `runs` calls of `work`, after one more to warm up.
template <class Clock = std::chrono::steady_clock, class Work>
double median_seconds(Work work, int runs = 9) {
  work();
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = Clock::now();
    work();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace agon::bench
