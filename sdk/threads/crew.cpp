#include <agon/threads/crew.hpp>

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace agon {

// This avoids std::jthread, which is still experimental in Apple's compiler.
struct Crew::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    {
      const std::scoped_lock lock(mutex);
      is_over = true;
    }
    begun.notify_all();
    for (std::thread& helper : helpers) {
      helper.join();
    }
  }

  /// `lock` is held before and after.
  void work(int index, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    std::exception_ptr thrown;
    try {
      (*job)(index);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    failure = failure ? failure : thrown;
    if (--working == 0) {
      finished.notify_one();
    }
  }

  void serve(int index) {
    std::unique_lock lock(mutex);
    for (std::uint64_t done = 0;; ++done) {
      begun.wait(lock, [&] { return jobs > done || is_over; });
      if (is_over) {
        return;
      }
      work(index, lock);
    }
  }

  std::mutex mutex;
  std::condition_variable begun;
  std::condition_variable finished;
  const std::function<void(int)>* job = nullptr;
  std::uint64_t jobs = 0;
  int working = 0;
  std::exception_ptr failure;
  bool is_over = false;
  std::vector<std::thread> helpers;
};

Crew::Crew(int threads) : state_(std::make_unique<State>()) {
  for (int index = 1; index < threads; ++index) {
    state_->helpers.emplace_back(&State::serve, state_.get(), index);
  }
}

Crew::Crew(Crew&& other) noexcept = default;
Crew& Crew::operator=(Crew&& other) noexcept = default;
Crew::~Crew() = default;

int Crew::size() const { return static_cast<int>(state_->helpers.size()) + 1; }

void Crew::run(const std::function<void(int)>& job) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  state.job = &job;
  state.working = size();
  ++state.jobs;
  state.begun.notify_all();
  state.work(0, lock);
  state.finished.wait(lock, [&] { return state.working == 0; });
  if (state.failure) {
    std::rethrow_exception(std::exchange(state.failure, nullptr));
  }
}

}  // namespace agon
