// A contest's seasons, as a running server holds them.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/view/web/ladder_site.hpp"

namespace agon::judge::contest {

struct Season {
  Season(const fs::path& folder, int edition)
      : ladder(folder, edition), standings(ladder, /*records_history=*/true) {}

  Ladder ladder;
  ladder::LiveStandings standings;
  mutable web::LiveLadderSite site{ladder, standings};
};

/// Safe to use from many threads. A Season lasts as long as this does.
class Seasons {
 public:
  explicit Seasons(fs::path folder) : folder_(std::move(folder)) {}

  const Season& current(Database& database) {
    return of_edition(ladder::current_edition(database));
  }

  const Season& of_edition(int edition) {
    const std::scoped_lock lock(mutex_);
    return by_edition_.try_emplace(edition, folder_, edition).first->second;
  }

 private:
  fs::path folder_;
  std::mutex mutex_;
  std::map<int, Season> by_edition_;
};

}  // namespace agon::judge::contest
