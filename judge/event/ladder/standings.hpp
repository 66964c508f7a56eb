// A ladder's standings, computed from the finished sets in its database.
#pragma once

#include "judge/event/ladder/ladder.hpp"
#include "judge/event/ladder/matchmaker.hpp"
#include "judge/event/results/repeats.hpp"
#include "judge/event/tournament/standings.hpp"

namespace agon::judge::ladder {

/// A ladder's standings at one moment.
struct LadderStandings {
  std::vector<Version> versions;              ///< By id.
  std::vector<tournament::Standing> figures;  ///< By the version's id, which is also `agent`.
  std::vector<int> sets;                      ///< By id: its rated sets.
  /// The versions that have a row, best first. In a contest those are the ones that play now.
  std::vector<int> order;
  /// By team: its place and Elo at the end of the season before.
  std::map<std::string, std::pair<int, double>> seeding;
  int anchor = 0;  ///< The first reference agent, or else the first version.
  SetRange season;
  long matches = 0;
  long failed_sets = 0;
  std::int64_t strikes = 0;  ///< As in a Revision.
  std::int64_t edition = 0;  ///< It grows whenever anything in the ladder changes.

  [[nodiscard]] bool is_provisional(int version) const {
    return sets.at(version) < kProvisionalSets;
  }
  [[nodiscard]] std::vector<Contender> contenders() const;
};

/// The counts and samples of a season's finished rated sets.
class Tally {
 public:
  explicit Tally(const Ladder& ladder) : ladder_(&ladder) {}

  /// Reads what is new in the database, and returns whether there was anything.
  bool refresh(Database& database);
  /// One Bradley-Terry fit of all versions, the retired ones too.
  [[nodiscard]] LadderStandings standings() const;

 private:
  void count_set(std::int64_t set, std::int64_t seed, bool has_old_rules,
                 std::vector<tournament::Played> legs);
  void read_failures(Database& database);
  void read_field(Database& database);

  const Ladder* ladder_;
  Revision revision_;
  Edition edition_;
  std::int64_t last_finished_ = 0;
  LadderStandings counted_;  ///< All but the ratings and the order.
  std::vector<stats::RatingPool::Sample> samples_;
  RepeatFilter<std::vector<tournament::Played>> repeats_;
  std::vector<RefereeFailure> failures_;
};

LadderStandings standings_of(const Ladder& ladder);

/// The best `top` versions that still play, or all of them for 0, best first. A contest's reference
/// agents are left out.
std::vector<int> best_versions(const Ladder& ladder, const LadderStandings& standings, int top);
/// Those versions as agents that can enter a tournament, under the names of their rows.
std::vector<Agent> best_agents(const Ladder& ladder, int top);

/// In a contest, the team's name; otherwise the version's.
const std::string& row_name(const Ladder& ladder, const Version& version);
/// "reference", "provisional", "retired", "changed-game", "unranked", "unsandboxed" and
/// "unclocked", where they apply.
std::vector<std::string> marks_of(const Ladder& ladder, const LadderStandings& standings,
                                  int version);
OrderedJson row_json(const Ladder& ladder, const LadderStandings& standings, int version);
/// With the fields of a tournament's standings, as far as they apply.
OrderedJson standings_json(const Ladder& ladder, const LadderStandings& standings);
std::string standings_csv(const Ladder& ladder, const LadderStandings& standings);

}  // namespace agon::judge::ladder
