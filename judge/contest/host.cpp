#include "judge/contest/finals.hpp"
#include "judge/contest/host.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"

namespace agon::judge::contest {
namespace {

/// Two, so that one long build does not hold up every other upload.
constexpr int kCheckingThreads = 2;
constexpr std::chrono::milliseconds kIdlePause{200};
constexpr std::chrono::seconds kPauseAfterFailure{5};
constexpr std::chrono::hours kCleanCacheEvery{1};

}  // namespace

Host::Host(const Ladder& ladder, Execution execution)
    : ladder_(&ladder),
      lock_(ladder.event().claim()),
      execution_(std::move(execution)),
      standings_(ladder, /*records_history=*/true),
      player_(ladder, standings_, derive_number(random_token(), "matchmaking")) {
  ladder.settings().game->prepare();
  // An earlier process may have been killed in the middle of these.
  fs::remove_all(ladder.folder() / "incoming");
  create_folders(ladder.folder() / "incoming");
  ladder.open().run("UPDATE submissions SET status = 'queued' WHERE status = 'checking'");
  for (int i = 0; i < kCheckingThreads; ++i) {
    threads_.emplace_back(
        [this](const std::stop_token& stop) { check_submissions(*ladder_, stop); });
  }
  threads_.emplace_back([this](const std::stop_token& stop) { play(stop); });
  threads_.emplace_back([&ladder](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ladder::sleep_unless_stopped(stop, kCleanCacheEvery)) {
      try {
        clean_cache();
      } catch (const std::exception& error) {
        note_fault(ladder, fmt::format("the cache could not be cleaned: {}", error.what()));
      }
    }
  });
}

HostState Host::state(Database& database) const {
  try {
    require_disk_space(*ladder_);
  } catch (const Refusal&) {
    return HostState::disk_full;
  }
  const Settings settings = read_settings(database);
  if (settings.paused) {
    return HostState::paused;
  }
  if (are_finals_ordered(database)) {
    return HostState::finals;
  }
  return has_room_for_matches(*ladder_, settings) ? HostState::playing : HostState::disk_low;
}

void Host::play_ladder(Database& database, const std::stop_token& stop) {
  const auto enough_sets = [&] {
    return static_cast<int>(read_settings(database).sets_per_version);
  };
  ladder::LadderRun run{.execution = execution_, .enough_sets = enough_sets()};
  run.may_play = [&] {
    return !stop.stop_requested() && state(database) == HostState::playing &&
           enough_sets() == run.enough_sets;
  };
  if (player_.play(run).count > 0) {
    ladder::sleep_unless_stopped(stop, kPauseAfterFailure);
  }
}

void Host::play(const std::stop_token& stop) {
  Database database = ladder_->open();
  for (HostState before{}; !stop.stop_requested(); ladder::sleep_unless_stopped(stop, kIdlePause)) {
    try {
      const HostState now = state(database);
      if (std::exchange(before, now) != now &&
          (now == HostState::disk_full || now == HostState::disk_low)) {
        note_fault(*ladder_, now == HostState::disk_full
                                 ? "the disk is full, so the contest is paused. It goes on by "
                                   "itself when there is room"
                                 : "the disk is nearly full, so the ladder waits and leaves the "
                                   "rest to uploads. It goes on by itself when there is room");
      }
      if (now == HostState::finals) {
        play_finals(*ladder_, execution_, [this](long done, long total) {
          finals_done_ = done;
          finals_total_ = total;
        });
      } else if (now == HostState::playing) {
        play_ladder(database, stop);
      }
    } catch (const std::exception& error) {
      note_fault(*ladder_, error.what());
      ladder::sleep_unless_stopped(stop, kPauseAfterFailure);
    }
  }
}

}  // namespace agon::judge::contest
