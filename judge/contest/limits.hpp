// Limits on what one client can make the server do. Both are safe to use from many threads.
#pragma once

#include "judge/contest/contest.hpp"

#include <map>
#include <mutex>

namespace agon::judge::contest {

/// Counts attempts by a key, such as an address, and refuses too many.
class RateLimit {
 public:
  RateLimit(int most, std::int64_t seconds) : most_(most), seconds_(seconds) {}

  /// Throws a Refusal if the key has no attempts left. Otherwise it counts one.
  void count(const std::string& key) {
    constexpr std::size_t kMaxKeys = 100'000;
    const std::scoped_lock lock(mutex_);
    if (const std::int64_t now = unix_now(); now >= period_end_) {
      counts_.clear();
      period_end_ = now + seconds_;
    }
    const std::size_t hash = std::hash<std::string>()(key);
    // A full table forgets the keys with the fewest attempts. It must not refuse new ones.
    for (int few = 1; counts_.size() >= kMaxKeys; few *= 2) {
      std::erase_if(counts_, [few](const auto& each) { return each.second <= few; });
    }
    if (counts_[hash] >= most_) {
      throw Refusal(429, fmt::format("There were too many attempts. Try again in {} minutes.",
                                     (period_end_ - unix_now()) / 60 + 1));
    }
    ++counts_[hash];
  }

  /// Takes back an attempt that succeeded.
  void forgive(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = counts_.find(std::hash<std::string>()(key));
        found != counts_.end() && found->second > 0) {
      --found->second;
    }
  }

 private:
  int most_;
  std::int64_t seconds_;
  std::mutex mutex_;
  std::int64_t period_end_ = 0;
  std::map<std::size_t, int> counts_;
};

/// Limits how much of something each key holds at once.
class HoldLimit {
 public:
  explicit HoldLimit(std::int64_t most) : most_(most) {}

  /// The amount is held until the result is dropped. A key that holds nothing gets any amount.
  /// Throws a Refusal with `status` if there is no room.
  std::shared_ptr<void> hold(const std::string& key, std::int64_t amount, int status) {
    const std::scoped_lock lock(state_->mutex);
    if (state_->held.contains(key) && state_->held[key] + amount > most_) {
      throw Refusal(status, "Too many such requests are under way. Try again in a moment.");
    }
    state_->held[key] += amount;
    return {nullptr, [state = state_, key, amount](void* /*nothing*/) {
              const std::scoped_lock release(state->mutex);
              state->held[key] -= amount;
              if (state->held[key] == 0) {
                state->held.erase(key);
              }
            }};
  }

 private:
  struct State {
    std::mutex mutex;
    std::map<std::string, std::int64_t> held;
  };
  std::int64_t most_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace agon::judge::contest
