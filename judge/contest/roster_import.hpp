// Bringing a contest's users and teams in line with a roster.
#pragma once

#include "judge/contest/accounts.hpp"
#include "judge/event/roster.hpp"

namespace agon::judge::contest {

struct RosterImport {
  std::vector<std::string> changes;  ///< A sentence for each.
  std::vector<std::string> skipped;  ///< A sentence for each row that was left out.
  std::string csv;  ///< With a further invitation for each student who has no password yet.
};

/// Each student's id is a login, and students with the same `submission` form the team of that
/// name. An empty cell changes nothing. Links start with `address`. With `is_preview`, nothing is
/// stored.
RosterImport import_roster(Database& database, const std::vector<Student>& students,
                           const std::string& address, bool is_preview);

}  // namespace agon::judge::contest
