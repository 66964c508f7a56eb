// For --keep-alive: the paused processes of agents that wait for their next match. A channel
// belongs to one event loop, so the pool also owns the loop on which those matches are played. One
// thread uses a pool at a time.
#pragma once

#include "judge/match/spec.hpp"
#include "judge/platform/channel.hpp"

#include <deque>

namespace agon::judge {

class ProcessPool {
 public:
  explicit ProcessPool(std::stop_token stop) : loop_(std::move(stop)) {}
  /// Closes the input of each waiting process, and gives it a moment to exit.
  ~ProcessPool();
  ProcessPool(const ProcessPool&) = delete;
  ProcessPool& operator=(const ProcessPool&) = delete;

  EventLoop& loop() { return loop_; }

  /// For each seat, a process that has played as that agent and still runs, or else null. Of the
  /// other processes, only the latest few go on waiting, since they hold memory.
  std::vector<std::unique_ptr<Channel>> take(const std::vector<SeatSpec>& seats);
  void put_back(const SeatSpec& seat, std::unique_ptr<Channel> channel);

 private:
  struct Waiting {
    SeatSpec seat;
    std::unique_ptr<Channel> channel;
  };

  void end_oldest(std::size_t count);

  EventLoop loop_;
  std::deque<Waiting> waiting_;  ///< The oldest first.
};

}  // namespace agon::judge
