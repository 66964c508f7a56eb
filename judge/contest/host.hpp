// A contest's background threads.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/event/ladder/play.hpp"

#include <atomic>

namespace agon::judge::contest {

enum class HostState : std::uint8_t { playing, paused, disk_full, disk_low, finals };

/// Its name in the API.
inline const char* to_string(HostState state) {
  return std::array{"playing", "paused", "disk full", "disk low", "finals"}.at(
      static_cast<std::size_t>(state));
}

/// The work that goes on behind a contest's pages: checking uploads, the ladder and the finals.
class Host {
 public:
  /// Starts its threads. Throws InputError if another process is hosting the contest.
  Host(const Ladder& ladder, Execution execution);

  [[nodiscard]] const ladder::LiveStandings& standings() const { return standings_; }

  [[nodiscard]] HostState state(Database& database) const;
  /// Whether every version has enough sets, and nothing waits to be played.
  [[nodiscard]] bool is_resting() const { return player_.is_resting(); }
  /// How many matches of the finals are played, and how many there are, while they are being
  /// played.
  [[nodiscard]] std::pair<long, long> finals_progress() const {
    return {finals_done_, finals_total_};
  }

 private:
  void play(const std::stop_token& stop);
  void play_ladder(Database& database, const std::stop_token& stop);

  const Ladder* ladder_;
  Fd lock_;
  Execution execution_;
  ladder::LiveStandings standings_;
  ladder::LadderPlayer player_;
  std::atomic<long> finals_done_ = 0;
  std::atomic<long> finals_total_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace agon::judge::contest
