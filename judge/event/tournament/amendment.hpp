// The organiser's changes to a tournament that has begun. They are only ever added. No amendment
// touches a log: it changes which logs count, and which matches are still to play. No I/O.
#pragma once

#include "judge/event/tournament/plan.hpp"
#include "judge/event/tournament/results.hpp"

#include <set>

namespace agon::judge::tournament {

struct Amendment {
  enum class Kind : std::uint8_t {
    withdraw,
    disqualify,
    reinstate,  ///< Undoes a withdrawal or a disqualification.
    replace,
    void_match,
    rejudge,
    change_game,  ///< The organiser accepted other files for an external game.
    upgrade,      ///< The folder has no copy of a reference agent, so the installed one plays.
  };

  Kind kind = Kind::withdraw;
  int number = 0;    ///< From 1, in the order in which they were made.
  std::string time;  ///< UTC, ISO 8601.
  std::string why;
  /// A rejudge with neither `agent` nor `match` applies to all matches.
  std::string agent;
  std::optional<Slot> match;
  std::vector<std::string> seats;  ///< The agents of `match`.
  std::optional<Entrant> version;  ///< The agent that plays from now on under that name.
  bool old_games_count = false;    ///< Whether the games of the earlier version still count.
  /// If above 0, the rounds after this one are paired again.
  int reopens = 0;

  /// A sentence that says what it does, without the reason.
  [[nodiscard]] std::string text() const;
};

std::string to_string(Amendment::Kind kind);
/// Throws an InputError that lists the kinds that an organiser can make.
Amendment::Kind parse_amendment_kind(std::string_view name);

std::string amendment_text(const Amendment& amendment, const TournamentPlan& plan);
/// Throws InputError.
Amendment read_amendment(const Json& json, const TournamentPlan& plan);

/// The combined effect of a tournament's amendments.
class Rulings {
 public:
  Rulings() = default;
  Rulings(const TournamentPlan& plan, std::vector<Amendment> amendments);

  [[nodiscard]] const std::vector<Amendment>& amendments() const { return amendments_; }
  [[nodiscard]] int count() const { return static_cast<int>(amendments_.size()); }

  /// The entrants in the plan's order, each in the version that plays now.
  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  /// Whether the agent plays no more: it has withdrawn, or is disqualified.
  [[nodiscard]] bool is_absent(int agent) const { return status_.at(agent).is_absent; }
  [[nodiscard]] bool is_disqualified(int agent) const { return status_.at(agent).is_disqualified; }
  [[nodiscard]] bool is_replaced(int agent) const { return status_.at(agent).is_replaced; }
  /// The agents that still play, in order.
  [[nodiscard]] std::vector<int> present() const;
  [[nodiscard]] bool any_absent(const std::vector<int>& agents) const;
  /// Whether an amendment gave the agent called `name` a version with this hash.
  [[nodiscard]] bool has_added_version(const std::string& name, const std::string& hash) const;

  [[nodiscard]] bool is_void(const Slot& slot, const std::vector<int>& seats) const;
  /// The void matches, with their agents by seat.
  [[nodiscard]] const std::map<Slot, std::vector<int>>& voids() const { return voids_; }
  /// Whether the match counts for nobody: it is void, or has a disqualified agent.
  [[nodiscard]] bool is_struck_out(const Slot& slot, const std::vector<int>& seats) const;
  /// Whether the match must be played again, because of an amendment made after it started.
  [[nodiscard]] bool is_outdated(const Slot& slot, const Played& played) const;
  /// The number of the last amendment that cancelled the pairings of this round; 0 if none did.
  [[nodiscard]] int edition(int round) const;

 private:
  struct Status {
    bool is_absent = false;
    bool is_disqualified = false;
    bool is_replaced = false;
    int rejudged_by = 0;
  };

  void apply(const Amendment& amendment, const TournamentPlan& plan);

  std::vector<Amendment> amendments_;
  std::vector<Entrant> entrants_;
  std::vector<Status> status_;
  std::map<Slot, std::vector<int>> voids_;
  // These hold the number of the last amendment that ordered the rejudge.
  std::map<Slot, int> rejudged_matches_;
  int all_rejudged_by_ = 0;
};

}  // namespace agon::judge::tournament
