#include "judge/contest/events.hpp"
#include "judge/contest/host.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/trust.hpp"

namespace agon::judge::contest {
namespace {

/// At least two, so that one long build or trial does not hold up every other upload.
constexpr int kFewestCheckers = 2;
constexpr int kMostCheckers = 16;
constexpr std::chrono::milliseconds kIdlePause{200};
constexpr std::chrono::seconds kPauseAfterFailure{5};
constexpr std::chrono::hours kCleanCacheEvery{1};

}  // namespace

Host::Host(const Ladder& ladder, Execution execution)
    : ladder_(&ladder),
      lock_(ladder.event().claim()),
      execution_(std::move(execution)),
      seasons_(ladder.folder()) {
  require_trust(ladder.settings().hosting);
  seasons_.of_edition(ladder.edition());
  ladder.settings().game->prepare();
  // An earlier process may have been killed in the middle of these.
  fs::remove_all(ladder.folder() / "incoming");
  create_folders(ladder.folder() / "incoming");
  ladder.open().run("UPDATE submissions SET status = 'queued' WHERE status = 'checking'");
  const int jobs = execution_.jobs_for(ladder.settings().limits.cores);
  for (int i = 0; i < std::clamp(jobs, kFewestCheckers, kMostCheckers); ++i) {
    threads_.emplace_back(
        [this](const std::stop_token& stop) { check_submissions(*ladder_, seasons_, stop); });
  }
  repeat(kIdlePause, "", std::bind_front(&Host::play, this));
  repeat(kIdlePause, "an event could not take its versions: ",
         [this](Database& database, const std::stop_token& /*stop*/) {
           freeze_due_events(seasons_.current(database).ladder, database);
         });
  repeat(kCleanCacheEvery, "the cache could not be cleaned: ",
         [](Database& /*database*/, const std::stop_token& /*stop*/) { clean_cache(); });
}

void Host::repeat(std::chrono::milliseconds pause, const char* context,
                  std::function<void(Database&, const std::stop_token&)> step) {
  threads_.emplace_back([=, this, step = std::move(step)](const std::stop_token& stop) {
    Database database = ladder_->open();
    for (; !stop.stop_requested(); ladder::sleep_unless_stopped(stop, pause)) {
      try {
        step(database, stop);
      } catch (const std::exception& error) {
        note_fault(*ladder_, fmt::format("{}{}", context, error.what()));
        ladder::sleep_unless_stopped(stop, kPauseAfterFailure);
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
  if (database.number("SELECT count(*) FROM events WHERE state = 'playing'") > 0) {
    return HostState::finals;
  }
  return has_room_for_matches(*ladder_, settings) ? HostState::playing : HostState::disk_low;
}

void Host::play_ladder(Database& database, const std::stop_token& stop) {
  if (const Season& season = seasons_.current(database); &season != played_) {
    player_.emplace(season.ladder, season.standings, derive_number(random_token(), "matchmaking"));
    played_ = &season;
  }
  const auto enough_sets = [&] {
    return static_cast<int>(read_settings(database).sets_per_version);
  };
  ladder::LadderRun run{.execution = execution_, .enough_sets = enough_sets()};
  run.may_play = [&] {
    is_resting_ = player_->is_resting();
    return !stop.stop_requested() && state(database) == HostState::playing &&
           enough_sets() == run.enough_sets &&
           ladder::current_edition(database) == played_->ladder.edition();
  };
  const long failed = player_->play(run).count;
  is_resting_ = player_->is_resting();
  if (failed > 0) {
    ladder::sleep_unless_stopped(stop, kPauseAfterFailure);
  }
}

void Host::play(Database& database, const std::stop_token& stop) {
  const HostState now = state(database);
  const bool is_new = std::exchange(last_state_, now) != now;
  if (is_new && now == HostState::disk_full) {
    note_fault(
        *ladder_,
        "the disk is full, so the contest is paused. It goes on by itself when there is room");
  } else if (is_new && now == HostState::disk_low) {
    note_fault(*ladder_,
               "the disk is nearly full, so the ladder waits and leaves the rest to uploads. It "
               "goes on by itself when there is room");
  } else if (now == HostState::playing) {
    play_ladder(database, stop);
  } else if (now == HostState::finals) {
    const auto may_play = [&](long done, long total) {
      done_ = done;
      total_ = total;
      return !stop.stop_requested() && state(database) == HostState::finals;
    };
    if (const auto event = find_event(database, "state = 'playing'")) {
      done_ = total_ = 0;
      play_event(seasons_.current(database).ladder, *event, execution_, may_play);
    }
  }
}

}  // namespace agon::judge::contest
