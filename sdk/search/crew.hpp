// Threads that work together on one job at a time, and sleep between jobs. They outlive a turn
// because the judge cannot credit a thread that has ended for the time it waited for a core.
#pragma once

#include <functional>
#include <memory>

namespace agon {

class Crew {
 public:
  /// `threads` counts the caller's, so 1 starts none.
  explicit Crew(int threads);
  Crew(Crew&& other) noexcept;
  Crew& operator=(Crew&& other) noexcept;
  ~Crew();

  [[nodiscard]] int size() const;

  /// Calls `job(i)` for each i below size(), each on its own thread, and waits for them all. Then
  /// it passes on an exception, if one threw.
  void run(const std::function<void(int)>& job);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agon
