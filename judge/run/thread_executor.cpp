#include "judge/match/play.hpp"
#include "judge/match/process_pool.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/run/executor.hpp"
#include "judge/run/throttle.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <condition_variable>
#include <deque>
#include <thread>

namespace agon::judge {
namespace {

using Cause = MatchFailure::Cause;

constexpr int kHostRetries = 3;
constexpr std::chrono::milliseconds kRetryPause{200};

/// A pool for each thread, in which agents stay alive between that thread's matches.
class ProcessPools {
 public:
  ResultRecord play(const MatchSpec& spec, const ProgramStore& programs, LogWriter& log,
                    const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<ProcessPool>& pool = by_thread_[std::this_thread::get_id()];
    lock.unlock();
    if (!pool) {
      pool = std::make_unique<ProcessPool>(stop);
    }
    try {
      return play_match(spec, programs, log, {.stop = stop, .process_pool = pool.get()});
    } catch (...) {
      pool.reset();  // So that the next attempt starts afresh.
      throw;
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::thread::id, std::unique_ptr<ProcessPool>> by_thread_;
};

class ThreadExecutor final : public Executor {
 public:
  ThreadExecutor(MatchFunction play, ResultStore& store, int jobs, bool pins_threads)
      : play_(std::move(play)), store_(&store) {
    try {
      for (; jobs_ < jobs; ++jobs_) {
        threads_.emplace_back([this, pins_threads, number = jobs_] {
          if (pins_threads) {
            pin_thread_to_core(number);
          }
          pool_.attach();
        });
      }
    } catch (const std::system_error& error) {
      if (jobs_ == 0) {
        throw HostError("cannot start a thread", error.code().value());
      }
      report::warning(fmt::format("the machine allows only {} jobs", jobs_));
    }
    throttle_ = Throttle(jobs_);
  }

  ~ThreadExecutor() override {
    stop_.request_stop();
    pool_.wait();
  }

  [[nodiscard]] bool has_room() const override {
    return running_ < throttle_.jobs() && to_retry_.empty();
  }
  void cancel() override { stop_.request_stop(); }

  void start(MatchSpec spec) override {
    ++running_;
    boost::asio::post(pool_, [this, spec = std::move(spec)] {
      MatchOutcome outcome = attempt(spec);
      const std::scoped_lock lock(mutex_);
      finished_.push_back(std::move(outcome));
      has_finished_.notify_one();
    });
  }

  std::optional<MatchOutcome> wait() override {
    while (running_ > 0) {
      std::unique_lock lock(mutex_);
      has_finished_.wait(lock, [this] { return !finished_.empty(); });
      MatchOutcome outcome = take_first(finished_);
      --running_;
      if (outcome.result) {
        throttle_.note_result();
      }
      if (outcome.result ||
          (outcome.failure.cause != Cause::host && outcome.failure.cause != Cause::game)) {
        return outcome;
      }
      if (outcome.failure.cause == Cause::host) {
        throttle_.note_failure();
      }
      to_retry_.push_back(std::move(outcome));
    }
    return to_retry_.empty() ? std::nullopt : std::optional(retry_alone(take_first(to_retry_)));
  }

 private:
  MatchOutcome attempt(const MatchSpec& spec) {
    MatchOutcome outcome{spec};
    report::set_match(spec.id);
    try {
      outcome.result =
          store_->add(spec, [&](LogWriter& log) { return play_(spec, log, stop_.get_token()); });
    } catch (const Cancelled&) {
      outcome.failure = {Cause::cancelled};
    } catch (const GameError& error) {
      outcome.failure = {Cause::game, error.what(), error.movers};
    } catch (const InputError& error) {
      outcome.failure = {Cause::input, error.what()};
    } catch (const std::exception& error) {
      outcome.failure = {Cause::host, error.what()};
    }
    report::set_match("");
    return outcome;
  }

  MatchOutcome retry_alone(MatchOutcome outcome) {
    if (stop_.stop_requested()) {
      return outcome;
    }
    report::warning(fmt::format("{}. That match is not scored; playing it again, alone",
                                split(outcome.failure.reason, '\n').front()));
    for (int retry = 1; retry == 1 || (retry <= kHostRetries && !outcome.result &&
                                       outcome.failure.cause == Cause::host);
         ++retry) {
      std::this_thread::sleep_for((outcome.failure.cause == Cause::host ? retry : 0) * kRetryPause);
      outcome = attempt(outcome.spec);
    }
    return outcome;
  }

  MatchFunction play_;
  ResultStore* store_;
  int jobs_ = 0;
  Throttle throttle_{1};
  int running_ = 0;
  std::deque<MatchOutcome> to_retry_;
  std::stop_source stop_;
  std::mutex mutex_;  ///< Guards finished_.
  std::condition_variable has_finished_;
  std::deque<MatchOutcome> finished_;
  /// Its threads are attached one by one, because Asio hangs if it fails to start one itself.
  boost::asio::thread_pool pool_{0};
  std::vector<std::jthread> threads_;
};

}  // namespace

std::unique_ptr<Executor> make_thread_executor(MatchFunction play, ResultStore& store, int jobs) {
  return std::make_unique<ThreadExecutor>(std::move(play), store, jobs, /*pins_threads=*/false);
}

std::unique_ptr<Executor> make_thread_executor(const ProgramStore& programs, ResultStore& store,
                                               int jobs) {
  const auto play = [&programs, pools = std::make_shared<ProcessPools>()](
                        const MatchSpec& spec, LogWriter& log, const std::stop_token& stop) {
    return programs.hosting().keep_alive ? pools->play(spec, programs, log, stop)
                                         : play_match(spec, programs, log, {.stop = stop});
  };
  // Waking a process on another core costs more than a quick move. So if there is a match for every
  // core, and each needs only one, each match is pinned to a core of its own.
  const bool pins_threads = jobs == host_cores() && programs.needs_one_core();
  return std::make_unique<ThreadExecutor>(play, store, jobs, pins_threads);
}

}  // namespace agon::judge
