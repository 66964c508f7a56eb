// A ladder: an event with no rounds and no end, whose players come and go. A league and a contest
// are both ladders. docs/ladder.md describes its folder.
#pragma once

#include "judge/event/ladder/edition.hpp"
#include "judge/event/results/suspects.hpp"
#include "judge/event/results/verification.hpp"
#include "judge/event/tournament/formats/tables.hpp"
#include "judge/platform/sqlite.hpp"

#include <set>

namespace agon::judge::ladder {

using tournament::Lineup;

/// One player of the ladder. It never changes; a new upload is a new version.
struct Version {
  enum class State : std::uint8_t {
    active,
    retired,  ///< It plays no more, and its games stay in the ratings.
    struck,   ///< It plays no more, and its games do not count.
  };

  int id = 0;  ///< From 1.
  std::string name;
  std::string team;  ///< Versions of one team share their turns, and never meet in a rated game.
  State state = State::active;
  bool is_reference = false;
};

/// Identifies a match within the ladder. A set is one seed, played once from every seat. In a solo
/// game it is one seed that two versions play, and the better score wins.
struct MatchId {
  std::int64_t set = 0;
  int leg = 0;

  [[nodiscard]] std::string text() const { return fmt::format("s{:07}-g{}", set, leg); }
  /// The reverse of text(); nothing for any other text.
  static std::optional<MatchId> parse(std::string_view text);
};

/// The versions of one match of a set, by seat.
Lineup seats_in(const Lineup& lineup, const MatchId& match, bool is_solo);

/// A ladder's folder, with the settings of one edition. It is safe to use from many threads.
class Ladder {
 public:
  /// Makes a ladder in a new or empty folder. `references` are identified agents, of which the
  /// first gets Elo 0. `seats` is 0 for two, or the nearest number that the game allows. `fill` may
  /// add to the database before ladder.json is written.
  static Ladder create(const fs::path& folder, MatchSettings settings, int seats,
                       std::vector<Agent> references, bool has_teams,
                       const std::function<void(Database&)>& fill = nullptr);

  /// As EventFolder::change_game(), and queues the sets that the referee failed. Earlier results
  /// stand. No run may be playing.
  static void change_game(const fs::path& folder, const GameChange& change);

  /// `edition` is 0 for the current one. Throws InputError.
  explicit Ladder(const fs::path& folder, int edition = 0);

  [[nodiscard]] int edition() const { return edition_; }
  [[nodiscard]] int season() const { return season_; }

  [[nodiscard]] const EventFolder& event() const { return event_; }
  [[nodiscard]] const fs::path& folder() const { return event_.path(); }
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const MatchSettings& settings() const { return settings_; }
  /// For replaying logs. The game of settings() is for playing.
  [[nodiscard]] const GameVersions& games() const { return *games_; }
  [[nodiscard]] const GamePtr& shown_game() const { return games_->current(); }
  [[nodiscard]] int seats() const { return seats_; }
  /// The versions in a set, which is also its number of matches.
  [[nodiscard]] int set_size() const { return std::max(2, seats_); }
  /// Whether this is a contest's ladder, whose standings have a row for each team.
  [[nodiscard]] bool has_teams() const { return event_.kind() == EventKind::contest; }

  /// A new connection to the ladder's database.
  [[nodiscard]] Database open() const;

  /// The compressed log of a match whose set is finished.
  [[nodiscard]] fs::path log(const MatchId& match) const;
  /// The versions of a match, by seat.
  [[nodiscard]] Lineup seats_of(const Lineup& lineup, const MatchId& match) const {
    return seats_in(lineup, match, seats_ == 1);
  }
  /// The numbers of the sets that have logs.
  [[nodiscard]] std::set<std::int64_t> logged_sets() const;
  /// The match's seed: a hash of the ladder's seed and of the set's `seed` number.
  [[nodiscard]] std::string seed_of(std::int64_t number) const;
  /// The match, without its seats.
  [[nodiscard]] MatchSpec spec_of(const MatchId& match, std::int64_t seed) const;

 private:
  void require_database() const;

  EventFolder event_;
  std::string id_;
  MatchSettings settings_;
  std::shared_ptr<const GameVersions> games_;
  int seats_ = 2;
  int edition_ = 1;
  int season_ = 1;
};

/// The seats of a ladder's matches. Throws InputError unless such a ladder could be played.
/// `seats` is as for Ladder::create().
int checked_seats(const MatchSettings& settings, int seats);

/// Builds copies of identified agents. Throws InputError if one cannot play.
void require_playable(const std::vector<Agent>& agents, const MatchSettings& settings,
                      const fs::path& folder);

/// For a league, in which every version is its own team. Takes a snapshot of each agent, builds it
/// and adds it as a version. With `revision`, the agents' files are taken from that revision of
/// their git repository. Returns the new names. If one cannot be added, this throws InputError, and
/// none is added.
std::vector<std::string> add_to_league(const Ladder& ladder, const std::vector<std::string>& agents,
                                       const std::optional<std::string>& revision);

// Every change below raises revision(), so that a running ladder notices it.

/// Indexed by id. Element 0 is unused.
std::vector<Version> read_versions(Database& database);
/// Throws an InputError that suggests another name.
Version find_version(Database& database, const std::string& name);
/// The record that add_version() was given as `record`.
Json copy_record(Database& database, std::int64_t version);
/// `record` is from copy_agent(). Returns its id. Throws InputError if the name is taken.
int add_version(Database& database, const Version& version, const Json& record);
void set_state(Database& database, int version, Version::State state);

/// Queues a set. `challenger` is the team that asked for an unrated one, and empty for a rated one.
/// `seed` is the number of an earlier set whose seed it repeats, or 0. Returns its number.
std::int64_t add_set(Database& database, const Lineup& lineup, const std::string& challenger,
                     std::int64_t seed = 0);
/// Makes a set void, so that it does not count. With `play_again`, it queues another with the same
/// versions and seed. Returns false if there is no such set, or it is void already.
bool void_set(Database& database, std::int64_t set, bool play_again);
/// Lets a finished set count again after void_set(), and makes void the sets that replaced it.
void restore_set(Database& database, std::int64_t set);
/// Marks an open set as one that could not be played. `failure` is empty if the host was the cause.
void fail_set(Database& database, std::int64_t set, const std::optional<RefereeFailure>& failure);
/// Queues again the sets that the host failed, and with `all` also those that the referee failed.
void reopen_failed_sets(Database& database, bool all);
/// Queues a sequential test of two versions. Returns its number.
std::int64_t add_comparison(Database& database, const std::string& team, int newer, int older);

struct Revision {
  std::int64_t changes = 0;
  std::int64_t strikes = 0;  ///< The changes that removed finished games from the ratings.

  bool operator==(const Revision&) const = default;
};
Revision revision(Database& database);
void revise(Database& database, bool strikes = false);

/// Stores a fault of the host or the game for the organiser's page, and reports it, unless it
/// repeats a recent one. It never throws.
void note_fault(const Ladder& ladder, const std::string& text);

}  // namespace agon::judge::ladder
