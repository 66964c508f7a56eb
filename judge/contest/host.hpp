// A contest's background threads.
#pragma once

#include "judge/contest/seasons.hpp"
#include "judge/event/ladder/play.hpp"

#include <atomic>

namespace agon::judge::contest {

/// `finals` is the state while any event is played.
enum class HostState : std::uint8_t { playing, paused, disk_full, disk_low, finals };

/// Its name in the API.
inline const char* to_string(HostState state) {
  return std::array{"playing", "paused", "disk full", "disk low", "finals"}.at(
      static_cast<std::size_t>(state));
}

/// The work that goes on behind a contest's pages: checking uploads, the ladder and the events.
class Host {
 public:
  /// Starts its threads. Throws InputError if another process is hosting the contest.
  Host(const Ladder& ladder, Execution execution);

  [[nodiscard]] Seasons& seasons() const { return seasons_; }

  [[nodiscard]] HostState state(Database& database) const;
  /// Whether every version has enough sets, and nothing waits to be played.
  [[nodiscard]] bool is_resting() const { return is_resting_; }
  /// For the event that is being played: how many matches of its stage are done, and how many there
  /// are.
  [[nodiscard]] std::pair<long, long> progress() const { return {done_, total_}; }

 private:
  /// Starts a thread that takes `step` again and again, with a `pause` between. If a step throws,
  /// the thread notes the fault after the words of `context`.
  void repeat(std::chrono::milliseconds pause, const char* context,
              std::function<void(Database&, const std::stop_token&)> step);
  void play(Database& database, const std::stop_token& stop);
  void play_ladder(Database& database, const std::stop_token& stop);

  const Ladder* ladder_;
  Fd lock_;
  Execution execution_;
  mutable Seasons seasons_;
  /// Only the playing thread uses these three.
  HostState last_state_ = HostState::playing;
  std::optional<ladder::LadderPlayer> player_;
  const Season* played_ = nullptr;
  std::atomic<bool> is_resting_ = false;
  std::atomic<long> done_ = 0;
  std::atomic<long> total_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace agon::judge::contest
