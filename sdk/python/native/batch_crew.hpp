// The threads of a batch of games.
#pragma once

#include <agon/search/accelerate.hpp>
#include <agon/settings.hpp>
#include <agon/threads/crew.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace agon::python {

class BatchCrew {
 public:
  /// Throws InputError if the number of games or of threads is out of range.
  BatchCrew(int count, int threads) {
    require_range("threads", threads, 1, 1024);
    require_range("count", count, 1, 1'000'000);
    crew_ = Crew(std::min(threads, count));
  }

  /// Calls `work(slot, index)` for each slot. Each thread always takes the same slots, so they stay
  /// in its cache.
  template <bool kIsHot = false, class Slot, class Work>
  void for_each(std::vector<Slot>& slots, const Work& work) {
    const std::scoped_lock lock(mutex_);
    const std::size_t threads = crew_.size();
    crew_.run([&](std::size_t thread) {
      const std::size_t end = slots.size() * (thread + 1) / threads;
      const auto work_on_all = [&] {
        for (std::size_t i = slots.size() * thread / threads; i < end; ++i) {
          work(slots[i], i);
        }
      };
      if constexpr (kIsHot) {
        accelerated(work_on_all);
      } else {
        work_on_all();
      }
    });
  }

 private:
  Crew crew_{1};
  std::mutex mutex_;
};

}  // namespace agon::python
