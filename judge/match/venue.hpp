// Where matches are played one after another with --keep-alive: an event loop, and the paused
// processes of agents that wait for their next match. A channel belongs to its loop, so the two
// stay together. One thread uses a venue at a time.
#pragma once

#include "judge/match/spec.hpp"
#include "judge/platform/channel.hpp"

#include <deque>

namespace agon::judge {

class Venue {
 public:
  explicit Venue(std::stop_token stop) : loop_(std::move(stop)) {}
  /// Closes the input of each waiting process, and gives it a moment to exit.
  ~Venue();
  Venue(const Venue&) = delete;
  Venue& operator=(const Venue&) = delete;

  EventLoop& loop() { return loop_; }

  /// For each seat, a process that has played as that agent and still runs, or else null. Of the
  /// other processes, only the latest few go on waiting, since they hold memory.
  std::vector<std::unique_ptr<Channel>> take(const std::vector<SeatSpec>& seats);
  void keep(const SeatSpec& seat, std::unique_ptr<Channel> channel);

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
