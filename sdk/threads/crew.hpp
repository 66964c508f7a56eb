// A thread pool whose threads all work on one job at a time, and sleep between jobs. Keep it from
// turn to turn: once a thread has ended, the judge cannot credit the time that it waited for a
// core.
#pragma once

#include <functional>
#include <memory>

namespace agon {

class Crew {
 public:
  /// `threads` includes the calling thread, so 1 starts no new thread.
  explicit Crew(int threads);
  Crew(Crew&& other) noexcept;
  Crew& operator=(Crew&& other) noexcept;
  ~Crew();

  [[nodiscard]] int size() const;

  /// Calls `job(i)` for each i below size(), each on its own thread, and waits for them all. If a
  /// call threw, it then rethrows that exception.
  void run(const std::function<void(int)>& job);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agon
