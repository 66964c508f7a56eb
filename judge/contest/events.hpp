// A contest's events: named tournaments between the teams' versions at one moment, the freeze.
//
// An event is `scheduled` until its freeze, and until the uploads before that are checked. Then it
// is `playing`, and ends as `finished`, `failed` or `cancelled`.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/event/ladder/standings.hpp"
#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::contest {

struct Event {
  std::int64_t id = 0;
  std::string name;
  Json settings;
  std::int64_t freeze = 0;  ///< 0 for each team's deadline.
  std::int64_t last_choice = 0;
  std::string state;
  std::int64_t orders = 0;  ///< It grows whenever an organiser changes what is to be played.
  bool is_announced = false;
  bool is_revealed = false;
  std::string folder;  ///< Inside the contest's.
  int edition = 0;     ///< Whose settings it has; 0 until its freeze.
  std::string problem;

  /// Whether it has pages.
  [[nodiscard]] bool has_begun(const Ladder& ladder) const;
  [[nodiscard]] bool is_before_freeze(Database& database) const;
};

/// `where` is an SQL condition with a "?" for each of `values`.
std::vector<Event> read_events(Database& database, const std::string& where = "1",
                               SqlValues values = {});
/// The first of those, if there is any.
std::optional<Event> find_event(Database& database, const std::string& where,
                                SqlValues values = {});
/// Throws a Refusal if there is no such event.
Event event_numbered(Database& database, std::int64_t id);

/// The event's stages, or its one plan as a stage with no name. Throws InputError.
std::vector<tournament::Stage> stages_of(const Ladder& ladder, const Event& event);
/// The SHA-256 of the finals' seed. It is known from the start, so the seed cannot be chosen later.
std::string finals_seed_hash(const Ladder& ladder);
/// Its entrants' present names, by the names in its files, where those differ.
std::map<std::string, std::string> new_names_in(Database& database, const Event& event);

// These throw InputError, and then change nothing.

void require_event_keys(const Json& request);
/// `request` is as docs/api.md describes it. Returns the event's number.
std::int64_t add_event(const Ladder& ladder, Database& database, Json request);
/// Sets its results aside, and plays it from the start on new seeds.
void play_event_again(Database& database, const Event& event);
/// Also interrupts the event if it is being played.
void set_state(Database& database, const Event& event, const char* state);
/// `request.agent` is a team's present name. Returns false if it has no entrant to which it
/// applies.
bool amend_event(const Ladder& ladder, Database& database, const Event& event,
                 tournament::AmendRequest request);

/// Takes the versions, the members and the ladder's order for each event whose time has come.
void freeze_due_events(const Ladder& ladder, Database& database);
/// Makes an event of the finals of a contest from Agon 0.2.
void adopt_old_finals(const Ladder& ladder, Database& database);

/// Plays an event to its end, or until `may_play` is false.
void play_event(const Ladder& ladder, const Event& event, const Execution& execution,
                const std::function<bool(long done, long total)>& may_play);

/// A row for each student: by `event` if that is finished, and else by the ladder as it is now.
std::string grades_csv(const Ladder& ladder, Database& database, const std::optional<Event>& event);
/// For the table `entrants`: a version's figures on the ladder.
OrderedJson ladder_figures(const Ladder& ladder, const ladder::LadderStandings& standings,
                           int version);

}  // namespace agon::judge::contest
