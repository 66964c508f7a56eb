#include "judge/event/ladder/queued_comparison.hpp"
#include "judge/event/ladder/scheduler.hpp"
#include "judge/event/ladder/set_logs.hpp"
#include "judge/log/exchange.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/run/thread_executor.hpp"
#include "judge/store/trust.hpp"

namespace agon::judge::ladder {
namespace {

/// One turn in this many goes to challenges and comparisons, if any are waiting.
constexpr int kUnratedEvery = 4;
constexpr int kMaxHostFailuresOfSet = 2;
constexpr int kDefaultSlurmTasks = 25;
constexpr int kMatchesInSlurmJob = 8;  ///< For each job of each task.

/// A set whose matches are being played.
struct OpenSet {
  std::int64_t seed = 0;
  Lineup lineup;
  std::deque<int> waiting;  ///< The legs that have not started.
  int running = 0;
  int host_failures = 0;
  bool has_failed = false;
  std::map<int, ResultRecord> results;
};

class LadderScheduler final : public Scheduler {
 public:
  LadderScheduler(const Ladder& ladder, const LiveStandings& standings, Matchmaker& matchmaker,
                  const LadderRun& run)
      : ladder_(&ladder),
        live_(&standings),
        matchmaker_(&matchmaker),
        run_(&run),
        database_(ladder.open()),
        programs_(ladder.settings()),
        logs_(ladder),
        max_running_(run.slurm ? (run.slurm->tasks > 0 ? run.slurm->tasks : kDefaultSlurmTasks) *
                                     run.slurm->jobs * kMatchesInSlurmJob
                               : run.jobs) {
    // A crash may lose the last transactions, but no set is then half stored, and it is played
    // again.
    database_.run("PRAGMA synchronous = NORMAL");
  }

  [[nodiscard]] const ProgramStore& programs() const { return programs_; }

  /// Whether the last call of next() was not allowed to give a match.
  [[nodiscard]] bool was_held_back() const { return was_held_back_; }

  std::function<void()> on_match;

  std::optional<MatchSpec> next() override {
    if (was_held_back_ = running_ >= max_running_ || !run_->may_play(); was_held_back_) {
      return std::nullopt;
    }
    apply_changes();
    std::optional<MatchSpec> spec = next_leg(/*limits_slow_teams=*/true);
    const bool is_unrated_turn = !spec && ++turns_ % kUnratedEvery == 0;
    if (!spec && is_unrated_turn) {
      spec = next_unrated();
    }
    if (!spec && (begin_queued_set(/*is_rated=*/true) || begin_new_set())) {
      spec = next_leg(/*limits_slow_teams=*/true);
    }
    spec = spec ? spec : next_unrated();
    spec = spec ? spec : next_leg(/*limits_slow_teams=*/false);
    if (spec) {
      ++running_;
      on_match();
    }
    return spec;
  }

  void record(const MatchOutcome& outcome) override {
    --running_;
    const auto match = MatchId::parse(outcome.spec.id);
    if (!outcome.result && outcome.failure.cause != MatchFailure::Cause::cancelled) {
      note_fault(*ladder_, fmt::format("{} could not be played: {}", outcome.spec.id,
                                       outcome.failure.reason));
    }
    if (!match) {
      if (comparison_ && comparison_->record(outcome, database_)) {
        comparison_.reset();
      }
      logs_.remove(outcome.spec.id);
      return;
    }
    OpenSet& set = sets_.at(match->set);
    --set.running;
    if (outcome.result) {
      set.results[match->leg] = *outcome.result;
      note_referee_errors(outcome);
    } else {
      note_failure(set, *match, outcome.failure);
    }
    if (set.running == 0 && set.waiting.empty()) {
      finish(match->set, set);
      sets_.erase(match->set);
    }
  }

 private:
  void note_referee_errors(const MatchOutcome& outcome) const {
    if (std::ranges::count(outcome.result->seats, Verdict::illegal, &SeatResult::verdict) > 0) {
      note_referee_errors_in(*ladder_, logs_.path_of(outcome.spec.id));
    }
  }

  void note_failure(OpenSet& set, const MatchId& match, const MatchFailure& failure) {
    using Cause = MatchFailure::Cause;
    if (failure.cause == Cause::host && !set.has_failed &&
        ++set.host_failures < kMaxHostFailuresOfSet) {
      // The cache may have lost a version's files. Preparing it again restores them.
      for (const int version : set.lineup) {
        build(version);
      }
      set.waiting.push_back(match.leg);
      return;
    }
    set.waiting.clear();
    set.has_failed = true;
    if (failure.cause == Cause::host) {
      fail_set(database_, match.set, std::nullopt);
    } else if (failure.cause != Cause::cancelled) {
      fail_set(database_, match.set,
               RefereeFailure::of(ladder_->seats_of(set.lineup, match), failure.movers));
    }
  }

  void apply_changes() {
    const Revision now = revision(database_);
    const auto standings = live_->now();
    const bool is_revised = std::exchange(revision_, now) != now;
    if (is_revised) {
      versions_ = read_versions(database_);
      has_queued_ = {true, true};
    }
    if (std::exchange(standings_, standings) == standings && !is_revised) {
      return;
    }
    // The standings may not know the newest versions yet.
    LadderStandings merged = *standings;
    merged.versions = versions_;
    merged.figures.resize(versions_.size(), {.rating = {.elo = stats::kUnknown}});
    merged.sets.resize(versions_.size());
    std::vector<Contender> field = merged.contenders();
    std::erase_if(field,
                  [this](const Contender& each) { return unbuildable_.contains(each.version); });
    matchmaker_->set_field(std::move(field));
  }

  void build(int version) {
    try {
      const Json kept = kept_record(database_, version);
      const SeatSpec seat = programs_.add(
          ready_kept_agents(Json::array({kept}), ladder_->settings(), ladder_->folder())[0]);
      seats_[version] = seat;
      seats_[version].name = seats_[version].typed = versions_.at(version).name;
    } catch (const std::exception& error) {
      note_fault(*ladder_, fmt::format("{} sits out until the ladder starts again: {}",
                                       versions_.at(version).name, error.what()));
      unbuildable_.insert(version);
      standings_.reset();
    }
  }

  /// Builds a version when it is first needed. False if the host cannot.
  bool is_built(int version) {
    if (!seats_.contains(version) && !unbuildable_.contains(version)) {
      build(version);
    }
    return !unbuildable_.contains(version);
  }

  bool can_play(const Lineup& lineup) {
    return std::ranges::all_of(lineup, [this](int version) {
      return versions_.at(version).state != Version::State::struck && is_built(version);
    });
  }

  /// A team that may be slow gets at most half of the machine while others can use the rest.
  [[nodiscard]] bool is_at_slow_team_limit(const std::string& team, bool counts_waiting) const {
    if (!matchmaker_->may_be_slow(team)) {
      return false;
    }
    long matches = 0;
    for (const OpenSet& set : sets_ | std::views::values) {
      if (std::ranges::any_of(set.lineup, [&](int version) {
            return versions_[version].team == team && !versions_[version].is_reference;
          })) {
        matches += set.running + (counts_waiting ? std::ssize(set.waiting) : 0);
      }
    }
    return matches >= std::max(1, max_running_ / 2);
  }

  std::optional<MatchSpec> next_leg(bool limits_slow_teams) {
    for (auto& [number, set] : sets_) {
      const auto is_held = [&](int version) {
        return limits_slow_teams &&
               is_at_slow_team_limit(versions_[version].team, /*counts_waiting=*/false);
      };
      if (set.waiting.empty() || std::ranges::any_of(set.lineup, is_held)) {
        continue;
      }
      const MatchId match{number, take_first(set.waiting)};
      ++set.running;
      std::vector<SeatSpec> seats;
      for (std::map<int, int> copies; const int version : ladder_->seats_of(set.lineup, match)) {
        seats.push_back(seats_.at(version));
        seats.back().name = name_of_copy(seats.back().name, ++copies[version]);
      }
      MatchSpec spec = ladder_->spec_of(match, set.seed);
      spec.seats = std::move(seats);
      return spec;
    }
    return std::nullopt;
  }

  void begin(std::int64_t number, std::int64_t seed, Lineup lineup) {
    OpenSet& set = sets_[number] = {seed, std::move(lineup)};
    for (int leg = 0; leg < ladder_->set_size(); ++leg) {
      set.waiting.push_back(leg);
    }
    begun_ += ladder_->set_size();
  }

  [[nodiscard]] bool is_at_game_limit() const { return run_->games && begun_ >= *run_->games; }

  /// Begins a set that waits in the database: an interrupted set, a rejudged one, or a challenge.
  bool begin_queued_set(bool is_rated) {
    std::int64_t& last = last_queued_.at(is_rated ? 1 : 0);
    while (has_queued_.at(is_rated ? 1 : 0) && !is_at_game_limit()) {
      const OrderedJson row = database_.row(
          "SELECT id, seed, lineup FROM sets WHERE state = 'open' AND id > ? AND (challenger = '') "
          "= ? ORDER BY id",
          {last, is_rated});
      if (row.is_null()) {
        has_queued_.at(is_rated ? 1 : 0) = false;
        break;
      }
      last = row["id"];
      if (const auto lineup = parse_json(row["lineup"].get<std::string>()).get<Lineup>();
          !sets_.contains(last)) {
        versions_ =
            std::ranges::max(lineup) < std::ssize(versions_) ? versions_ : read_versions(database_);
        if (can_play(lineup)) {
          begin(last, row["seed"], lineup);
          return true;
        }
        fail_set(database_, last, std::nullopt);
      }
    }
    return false;
  }

  bool begin_new_set() {
    while (!is_at_game_limit()) {
      const auto lineup = matchmaker_->choose([this](const std::string& team) {
        return !is_at_slow_team_limit(team, /*counts_waiting=*/true);
      });
      if (!lineup) {
        break;
      }
      if (can_play(*lineup)) {
        const std::int64_t number = add_set(database_, *lineup, "");
        begin(number, number, *lineup);
        return true;
      }
      apply_changes();
    }
    return false;
  }

  std::optional<MatchSpec> next_unrated() {
    const bool comparison_first = ++unrated_turns_ % 2 == 0;
    std::optional<MatchSpec> spec = comparison_first ? next_of_comparison() : std::nullopt;
    if (!spec && begin_queued_set(/*is_rated=*/false)) {
      spec = next_leg(/*limits_slow_teams=*/true);
    }
    return spec ? spec : next_of_comparison();
  }

  std::optional<MatchSpec> next_of_comparison() {
    while (!comparison_) {
      const OrderedJson row =
          database_.row("SELECT id, newer, older FROM comparisons WHERE is_open ORDER BY id");
      if (row.is_null()) {
        return std::nullopt;
      }
      versions_ = read_versions(database_);
      if (can_play({row["newer"], row["older"]})) {
        comparison_.emplace(*ladder_, row["id"],
                            std::vector{seats_.at(row["newer"]), seats_.at(row["older"])});
      } else {
        database_.run("UPDATE comparisons SET is_open = 0 WHERE id = ?",
                      {row["id"].get<std::int64_t>()});
      }
    }
    return comparison_->next();
  }

  void finish(std::int64_t number, const OpenSet& set) {
    if (std::ssize(set.results) < ladder_->set_size()) {
      return;
    }
    for (const int leg : set.results | std::views::keys) {
      logs_.archive({number, leg});
    }
    std::map<int, double> times;
    database_.transaction([&] {
      if (database_.run("UPDATE sets SET state = 'done', finished = (SELECT "
                        "coalesce(max(finished), 0) + 1 FROM sets) "
                        "WHERE id = ? AND state = 'open'",
                        {number}) == 0) {
        return;
      }
      for (const auto& [leg, result] : set.results) {
        for (int seat = 0; const int version : ladder_->seats_of(set.lineup, {number, leg})) {
          const SeatResult& own = result.seats.at(seat);
          database_.run("INSERT INTO seats VALUES (?,?,?,?,?,?,?,?)",
                        {number, leg, seat++, version, own.rank, own.score, to_string(own.verdict),
                         own.think_ms});
          times[version] += own.think_ms;
        }
      }
    });
    for (const auto& [version, ms] : times) {
      matchmaker_->note_time(version, ms);
    }
    for (const int leg : set.results | std::views::keys) {
      logs_.remove(MatchId{number, leg}.text());
    }
    run_->on_progress(done_ += ladder_->set_size());
  }

  const Ladder* ladder_;
  const LiveStandings* live_;
  Matchmaker* matchmaker_;
  const LadderRun* run_;
  Database database_;
  ProgramStore programs_;
  SetLogs logs_;
  int max_running_;  ///< The most matches that are under way at once.

  Revision revision_;
  std::shared_ptr<const LadderStandings> standings_;
  std::vector<Version> versions_;
  std::map<int, SeatSpec> seats_;  ///< Of the versions that are built.
  std::set<int> unbuildable_;      ///< Versions that this host cannot build.

  std::map<std::int64_t, OpenSet> sets_;
  std::optional<QueuedComparison> comparison_;
  // In these two, element 0 is for challenges and element 1 for rated sets.
  std::array<bool, 2> has_queued_{};
  std::array<std::int64_t, 2> last_queued_{};
  bool was_held_back_ = false;
  int running_ = 0;
  long turns_ = 0;
  long unrated_turns_ = 0;
  long begun_ = 0;
  long done_ = 0;
};

}  // namespace

LadderPlayer::LadderPlayer(const Ladder& ladder, const LiveStandings& standings, std::uint64_t seed)
    : ladder_(&ladder), standings_(&standings), matchmaker_(ladder.set_size(), seed) {
  require_trust(ladder.settings().hosting);
  Database database = ladder.open();
  reopen_failed_sets(database, /*all=*/false);
  // A database that was restored from a backup lacks the latest sets. Their numbers are not given
  // again, since their logs and their seeds are taken.
  if (const std::set<std::int64_t> logged = ladder.logged_sets(); !logged.empty()) {
    database.run("INSERT OR IGNORE INTO sets VALUES (?1,?1,'[]','','void',?2,NULL)",
                 {*logged.rbegin(), unix_now()});
  }
}

Unplayed LadderPlayer::play(const LadderRun& run) {
  // A version that could not be built gets another try this often.
  constexpr int kLongestRestSeconds = 60;
  const auto standings = standings_->now();
  const std::array<std::int64_t, 3> state{standings->edition, run.enough_sets,
                                          unix_now() / kLongestRestSeconds};
  if (std::exchange(rested_at_, state) == state && is_resting_) {
    return {};
  }
  if (std::exchange(strikes_, standings->strikes) != standings->strikes) {
    matchmaker_.forget_sets();
  }
  matchmaker_.set_enough_sets(run.enough_sets);
  const SetLogs logs(*ladder_);
  logs.tidy(/*has_remote_workers=*/run.slurm.has_value());
  LogFolder store = logs.store();
  LadderScheduler scheduler(*ladder_, *standings_, matchmaker_, run);
  scheduler.on_match = [this] { is_resting_ = false; };
  const auto executor = run.slurm ? make_slurm_executor(*run.slurm, ladder_->folder(),
                                                        ladder_->id(), scheduler.programs(), store)
                                  : make_thread_executor(scheduler.programs(), store, run.jobs);
  Unplayed unplayed =
      run_matches(scheduler, *executor, store, [](const MatchOutcome& /*outcome*/) {});
  is_resting_ = unplayed.count == 0 && !scheduler.was_held_back();
  return unplayed;
}

}  // namespace agon::judge::ladder
