#include "judge/host/report.hpp"
#include "judge/tournament/pool.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <utility>
#include <vector>

namespace agon::tournament {
namespace {

constexpr int kRetries = 3;
constexpr std::chrono::milliseconds kRetryPause{200};

class Pool {
 public:
  Pool(std::size_t count, const std::function<bool(std::size_t)>& play)
      : count_(count), play_(&play) {}

  /// One that may retire does so after a host fault, which leaves a job fewer.
  void work(bool may_retire) {
    try {
      for (std::size_t index = next_++; index < count_ && !stopped_; index = next_++) {
        try {
          const auto beside_others = admit<std::shared_lock<std::shared_mutex>>();
          play(index);
        } catch (const HostError& error) {
          retry_alone(index, error);
          if (may_retire) {
            return;
          }
        }
      }
    } catch (...) {
      const std::scoped_lock lock(failure_mutex_);
      failure_ = failure_ ? failure_ : std::current_exception();
      stopped_ = true;
    }
  }

  void rethrow() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  /// Through a turnstile, so that a match that wants the machine to itself is not kept waiting for
  /// ever.
  template <class Lock>
  Lock admit() {
    const std::scoped_lock turn(turnstile_);
    return Lock(machine_);
  }

  void play(std::size_t index) {
    if (!(*play_)(index)) {
      stopped_ = true;
    }
  }

  void retry_alone(std::size_t index, const HostError& first) {
    const auto alone = admit<std::unique_lock<std::shared_mutex>>();
    if (stopped_) {
      return;
    }
    report::warning(cat(split(first.what(), '\n').front(),
                        ". That match is not scored; playing it again, alone"));
    for (int retry = 1;; ++retry) {
      std::this_thread::sleep_for(retry * kRetryPause);
      try {
        play(index);
        return;
      } catch (const HostError&) {
        if (retry == kRetries) {
          stopped_ = true;
          throw;
        }
      }
    }
  }

  std::size_t count_;
  const std::function<bool(std::size_t)>* play_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex turnstile_;
  std::shared_mutex machine_;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void run_pool(std::size_t count, int jobs, const std::function<bool(std::size_t)>& play) {
  Pool pool(count, play);
  {
    std::vector<std::jthread> threads;
    for (int job = 1; job < jobs && std::cmp_less(job, count); ++job) {
      try {
        threads.emplace_back([&] { pool.work(/*may_retire=*/true); });
      } catch (const std::system_error&) {
        report::warning(cat("the machine allows only ", job, " jobs"));
        break;
      }
    }
    pool.work(/*may_retire=*/false);
  }
  pool.rethrow();
}

}  // namespace agon::tournament
