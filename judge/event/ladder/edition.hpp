// The settings of a contest over time. Each update starts an edition. One that changes the rules
// also starts a season, whose ratings begin afresh. A league has one edition.
#pragma once

#include "judge/platform/sqlite.hpp"

namespace agon::judge::ladder {

/// A version that played when a season ended.
struct Seed {
  int version = 0;
  double elo = 0;
};

/// The sets with numbers from `first` to just below `end`.
struct SetRange {
  std::int64_t first = 1;
  std::int64_t end = INT64_MAX;
};

struct Edition {
  int id = 1;
  int season = 1;
  std::string file;  ///< Its settings, inside the ladder's folder.
  SetRange sets;
  SetRange sets_of_season;
  std::vector<Seed> seeding;  ///< The last order of the season before.
  /// The last order of its own season, if that has ended.
  std::optional<std::vector<Seed>> last_order;

  [[nodiscard]] bool is_current() const { return sets.end == INT64_MAX; }
};

int current_edition(Database& database);
int current_season(Database& database);
Edition read_edition(Database& database, int id);
/// The last edition of a season; 0 if there is no such season.
int last_edition_of(Database& database, std::int64_t season);

/// Makes the settings in `file` the current ones. With `seeding`, they start a season. Without it,
/// the sets that were under way or had failed are queued again.
void add_edition(Database& database, const std::string& file, const std::string& why,
                 const std::optional<std::vector<Seed>>& seeding);

}  // namespace agon::judge::ladder
