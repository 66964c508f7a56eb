#include "judge/event/ladder/live_standings.hpp"
#include "judge/platform/report.hpp"

#include <condition_variable>

namespace agon::judge::ladder {
namespace {

using tournament::Standing;

/// The least time between two fits. After a slow fit, the pause is ten times as long as the fit.
constexpr std::chrono::milliseconds kShortestRefitPause{300};

}  // namespace

void sleep_unless_stopped(const std::stop_token& stop, Clock::duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

LiveStandings::LiveStandings(const Ladder& ladder, bool records_history)
    : ladder_(&ladder),
      records_history_(records_history),
      database_(ladder.open()),
      tally_(ladder) {
  for (Statement rows = database_.prepare(
           "SELECT version, max(games) FROM history WHERE season = ? GROUP BY version",
           {ladder.season()});
       rows.step();) {
    stored_games_[rows.integer(0)] = rows.integer(1);
  }
  update();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (Clock::duration took{}; !stop.stop_requested();) {
      sleep_unless_stopped(stop, std::max<Clock::duration>(kShortestRefitPause, 10 * took));
      const Instant began = Clock::now();
      try {
        update();
      } catch (const std::exception& error) {
        report::warning(fmt::format("the standings stay as they were: {}", error.what()));
        tally_ = Tally(*ladder_);
        sleep_unless_stopped(stop, 10 * kShortestRefitPause);
      }
      took = Clock::now() - began;
    }
  });
}

std::shared_ptr<const LadderStandings> LiveStandings::now() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

void LiveStandings::update() {
  const Instant began = Clock::now();
  if (!tally_.refresh(database_)) {
    return;
  }
  const auto standings = std::make_shared<const LadderStandings>(tally_.standings());
  report::debug(fmt::format("a refit of {} games took {} ms", standings->matches,
                            fixed(ms_between(began, Clock::now()), 0)));
  {
    const std::scoped_lock lock(mutex_);
    newest_ = standings;
  }
  try {
    store_history(*standings);
  } catch (const HostError& error) {
    report::debug(fmt::format("no history is stored: {}", error.what()));
  }
}

void LiveStandings::store_history(const LadderStandings& standings) {
  // Points get rarer as a version's games grow, so its history stays short.
  constexpr double kGrowth = 1.1;
  std::vector<const Standing*> due;
  for (const Standing& row : standings.figures) {
    if (records_history_ && std::isfinite(row.rating.elo) &&
        row.games > kGrowth * stored_games_[row.agent]) {
      due.push_back(&row);
    }
  }
  if (!due.empty()) {
    database_.transaction([&] {
      for (const Standing* row : due) {
        database_.run("INSERT OR REPLACE INTO history VALUES (?,?,?,?,?,?)",
                      {ladder_->season(), row->agent, row->games, unix_now(), row->rating.elo,
                       row->rating.error});
        stored_games_[row->agent] = row->games;
      }
    });
  }
}

}  // namespace agon::judge::ladder
