#include "judge/match/process_pool.hpp"
#include "judge/platform/report.hpp"

#include <algorithm>

namespace agon::judge {

ProcessPool::~ProcessPool() { end_oldest(waiting_.size()); }

std::vector<std::unique_ptr<Channel>> ProcessPool::take(const std::vector<SeatSpec>& seats) {
  constexpr std::size_t kMaxIdleProcesses = 2;
  loop_.poll();
  std::erase_if(waiting_, [](const Waiting& each) { return each.channel->hung_up(); });
  std::vector<std::unique_ptr<Channel>> channels(seats.size());
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (const auto found = std::ranges::find(waiting_, seats[i], &Waiting::seat);
        found != waiting_.end()) {
      channels[i] = std::move(found->channel);
      waiting_.erase(found);
    }
  }
  end_oldest(waiting_.size() - std::min(waiting_.size(), kMaxIdleProcesses));
  return channels;
}

void ProcessPool::put_back(const SeatSpec& seat, std::unique_ptr<Channel> channel) {
  waiting_.push_back({seat, std::move(channel)});
}

void ProcessPool::end_oldest(std::size_t count) {
  constexpr double kExitMs = 500;
  for (; count > 0; --count) {
    const std::unique_ptr<Channel> channel = std::move(waiting_.front().channel);
    waiting_.pop_front();
    try {
      channel->begin_turn("");
      const Instant give_up = after_ms(Clock::now(), kExitMs);
      loop_.run_until(
          [&] {
            channel->read_errors();
            return channel->close() || Clock::now() > give_up;
          },
          give_up);
    } catch (const HostError& error) {
      report::debug(error.what());  // It has played its last match, so nothing is lost.
    }
  }
}

}  // namespace agon::judge
