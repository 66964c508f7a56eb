// A contest's seasons, as a running server holds them.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/event/ladder/live_standings.hpp"

namespace agon::judge::contest {

struct Season {
  Season(const fs::path& folder, int edition, bool records_history)
      : ladder(folder, edition), standings(ladder, records_history) {}

  Ladder ladder;
  ladder::LiveStandings standings;
};

/// Safe to use from many threads. A Season lasts as long as this does.
class Seasons {
 public:
  Seasons(const Ladder& ladder, bool records_history)
      : first_(&ladder), records_history_(records_history) {}

  /// For what all seasons share: the folder and the database.
  [[nodiscard]] const Ladder& first() const { return *first_; }

  const Season& current(Database& database) {
    return of_edition(ladder::current_edition(database));
  }

  const Season& of_edition(int edition) {
    const std::scoped_lock lock(mutex_);
    return by_edition_.try_emplace(edition, first_->folder(), edition, records_history_)
        .first->second;
  }

 private:
  const Ladder* first_;
  bool records_history_;
  std::mutex mutex_;
  std::map<int, Season> by_edition_;
};

}  // namespace agon::judge::contest
