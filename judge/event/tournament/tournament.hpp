// The state of a tournament: who meets whom, and which results count. It follows from the plan, the
// amendments, the recorded rounds and the logs. No I/O; record.hpp reads those from a folder.
#pragma once

#include "judge/event/results/suspects.hpp"
#include "judge/event/tournament/formats/pairer.hpp"

namespace agon::judge::tournament {

/// The pairings of a round, as they were recorded when it was paired.
struct RecordedRound {
  Round pairings;     ///< Empty if the plan has fixed pairings.
  std::string basis;  ///< What basis_of() gave at that time.
};
using RecordedRounds = std::map<int, RecordedRound>;

struct Tournament {
  TournamentPlan plan;
  Rulings rulings;

  // All below is filled in by work_out().

  /// The rounds that are paired so far. Use pairings() and lineup(), since with fixed pairings each
  /// of these is empty.
  std::vector<Round> rounds;
  FormatSummary summary;
  Results results;  ///< Those that count.
  /// Logs that an amendment has put out of date. Their matches are played again, if they still
  /// exist.
  std::vector<Slot> outdated;
  /// Logs whose agents are not those of their match, or for which there is no match.
  std::vector<Slot> stray;
  long total_matches = 0;  ///< Played, and expected.
  bool has_further_rounds = false;
  /// The pending matches in which the referee has failed. work_out() leaves it empty.
  std::vector<RefereeFailure> failures;

  /// Pairs the rounds and decides which logs count. A recorded round stands, even if earlier
  /// results have changed since. A round that has logs but no record is recovered from the logs.
  /// Any other round is paired once the rounds before it have their results.
  void work_out(const Results& logs, const RecordedRounds& recorded);

  [[nodiscard]] bool is_finished() const {
    return !has_further_rounds && std::ssize(results) == total_matches;
  }
  [[nodiscard]] int total_rounds() const {
    return static_cast<int>(rounds.size()) + summary.further_rounds;
  }

  /// The number of pairings of a known round, with its byes.
  [[nodiscard]] int pairings(int round) const;
  [[nodiscard]] Lineup lineup(int round, int pairing) const;
  /// The agents of a match by seat; empty if no such match is paired.
  [[nodiscard]] std::vector<int> seats_of(const Slot& slot) const;
  /// Whether the match is paired, counts, has no result, and has all its agents.
  [[nodiscard]] bool is_pending(const Slot& slot) const;

  /// A round's matches in the order of play: seed by seed, so that early standings are balanced.
  [[nodiscard]] std::vector<Slot> slots_of(int round) const;
  /// The pending matches of all known rounds, in the order of play.
  [[nodiscard]] std::vector<Slot> pending() const;

  /// A hash of all that the pairings of `round` follow from.
  [[nodiscard]] std::string basis_of(int round) const;
};

/// The pairer of a Swiss or a knockout. Both arguments must outlive it.
std::unique_ptr<Pairer> make_pairer(const TournamentPlan& plan, const Rulings& rulings);

}  // namespace agon::judge::tournament
