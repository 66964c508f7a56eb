#include <agon/search/deadline.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace agon {
namespace {

#ifdef __linux__
/// The kernel's count of how long the thread that made this object has waited for a core.
class WaitCounter {
 public:
  WaitCounter() = default;
  WaitCounter(const WaitCounter&) = delete;
  WaitCounter& operator=(const WaitCounter&) = delete;
  ~WaitCounter() { ::close(file_); }

  /// 0 where the kernel does not count.
  [[nodiscard]] double total_ms() const {
    std::array<char, 96> text{};
    char* rest = nullptr;
    if (::pread(file_, text.data(), text.size() - 1, 0) <= 0 ||
        std::strtoll(text.data(), &rest, 10) == 0) {
      return 0;
    }
    return static_cast<double>(std::strtoll(rest, nullptr, 10)) / 1e6;
  }

 private:
  int file_ = ::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
};
#else
struct WaitCounter {
  [[nodiscard]] static double total_ms() { return 0; }
};
#endif

/// What a thread measured when it last read the kernel's counters.
struct Reading {
  WaitCounter counter;
  std::uint64_t turn = 0;
  double wall_ms = 0;
  double waited_ms = 0;
  double used_ms = 0;
};

double process_cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

/// Estimates, from inside the agent, the time that the judge charges for one turn. It knows the
/// waits only of the threads that call it, and only from their first call on, so it can only
/// overestimate.
class Deadline::FairTime {
 public:
  explicit FairTime(int cores) : cores_(cores) {}

  double used_ms(double wall_ms) {
    // Reading the counters takes microseconds, so between readings a thread counts wall time.
    constexpr double kReadEveryMs = 0.25;
    thread_local Reading last;
    if (last.turn == id_ && wall_ms - last.wall_ms < kReadEveryMs) {
      return last.used_ms + wall_ms - last.wall_ms;
    }
    const double cpu_ms = process_cpu_ms();
    const double waited_ms = last.counter.total_ms();
    if (std::exchange(last.turn, id_) == id_) {
      waited_ms_ += waited_ms - last.waited_ms;
    }
    if (!has_begun_.exchange(true)) {
      cpu_before_ms_ = cpu_ms - wall_ms * cores_;  // Before the first call, all time counts.
    }
    last.wall_ms = wall_ms;
    last.waited_ms = waited_ms;
    last.used_ms = std::max(wall_ms - waited_ms_, (cpu_ms - cpu_before_ms_) / cores_);
    return last.used_ms;
  }

 private:
  static inline std::atomic<std::uint64_t> turns = 0;

  std::uint64_t id_ = ++turns;
  int cores_;
  std::atomic<bool> has_begun_ = false;
  std::atomic<double> cpu_before_ms_ = std::numeric_limits<double>::infinity();
  std::atomic<double> waited_ms_ = 0;
};

Deadline Deadline::within(double ms, Clock::time_point start, Charging charging, int cores) {
  Deadline deadline = within(ms, start);
  deadline.is_enforced_ = charging != Charging::none;
  if (charging != Charging::wall) {
    deadline.fair_time_ = std::make_shared<FairTime>(cores);
  }
  return deadline;
}

double Deadline::fair_ms(double wall_ms) const {
  // The judge stops waiting after three times the limit plus a second, whatever it has charged.
  return std::max(fair_time_->used_ms(wall_ms), (wall_ms - 500) / 3);
}

}  // namespace agon
