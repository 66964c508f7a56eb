#include "judge/event/ladder/play.hpp"
#include "judge/event/ladder/scheduler.hpp"
#include "judge/log/exchange.hpp"
#include "judge/log/reader.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/trust.hpp"

#include <future>

namespace agon::judge::ladder {
namespace {

constexpr std::size_t kMaxDetailBytes = 500;
constexpr int kDefaultSlurmTasks = 25;
constexpr int kMatchesInSlurmJob = 8;  ///< For each job of each task.
/// A build that takes longer goes on beside the matches of the other versions.
constexpr std::chrono::seconds kLongestWaitForBuild{2};

/// The ladder's database and logs, and the builds of its versions.
class FolderStore final : public SetStore {
 public:
  FolderStore(const Ladder& ladder, const LiveStandings& standings)
      : ladder_(&ladder),
        live_(&standings),
        database_(ladder.open()),
        logs_(ladder.event().logs()),
        programs_(ladder.settings()) {
    // A crash may lose the last transactions, but no set is then half stored, and it is played
    // again.
    database_.run("PRAGMA synchronous = NORMAL");
  }

  std::function<void()> on_match;
  std::function<void()> on_set;

  [[nodiscard]] const ProgramStore& programs() const { return programs_; }

  /// Waits a moment for a build. False if none is under way.
  [[nodiscard]] bool await_build() const {
    if (!builds_.empty()) {
      builds_.begin()->second.wait_for(std::chrono::milliseconds(100));
    }
    return !builds_.empty();
  }

  /// Removes the logs that no open set or comparison needs, and sets damaged ones aside.
  void tidy(bool has_remote_workers) {
    std::error_code none;
    for (const fs::directory_entry& file : fs::directory_iterator(logs_.path(), none)) {
      const auto match = MatchId::parse(file.path().stem().string());
      const bool is_needed =
          (match
               ? database_.number("SELECT state = 'open' FROM sets WHERE id = ?", {match->set})
               : database_.number(
                     "SELECT count(*) FROM comparisons WHERE is_open AND ? LIKE 'c' || id || '-%'",
                     {file.path().filename().string()})) != 0;
      if (!is_needed) {
        fs::remove(file, none);
      }
    }
    logs_.set_damaged_aside();
    if (!has_remote_workers) {
      logs_.clear_running();
    }
  }

  std::optional<Field> changed_field() override {
    collect_builds();
    if (const Revision now = revision(database_); std::exchange(revision_, now) != now) {
      versions_ = read_versions(database_);
      is_queue_empty_ = {};
      standings_.reset();
    }
    if (const auto now = live_->now(); std::exchange(standings_, now) == now) {
      return std::nullopt;
    }
    // The standings may not know the newest versions yet.
    LadderStandings merged = *standings_;
    merged.versions = versions_;
    merged.figures.resize(versions_.size(), {.rating = {.elo = stats::kUnknown}});
    merged.sets.resize(versions_.size());
    Field field{versions_, merged.contenders()};
    std::erase_if(field.contenders, [this](const Contender& each) {
      return unbuildable_.contains(each.version) || builds_.contains(each.version);
    });
    return field;
  }

  Readiness prepare(const Lineup& lineup) override {
    if (std::ranges::max(lineup) >= std::ssize(versions_)) {
      versions_ = read_versions(database_);
    }
    Readiness readiness = Readiness::ready;
    for (const int version : lineup) {
      if (versions_.at(version).state == Version::State::struck) {
        return Readiness::impossible;
      }
      if (!seats_.contains(version)) {
        build(version);
      }
      if (unbuildable_.contains(version)) {
        return Readiness::impossible;
      }
      readiness = builds_.contains(version) ? Readiness::building : readiness;
    }
    return readiness;
  }

  MatchSpec match(const NumberedSet& set, int leg) override {
    on_match();
    MatchSpec spec = ladder_->spec_of({set.number, leg}, set.seed);
    spec.seats = seats_of(ladder_->seats_of(set.lineup, {set.number, leg}), seats_);
    return spec;
  }

  std::optional<NumberedSet> queued_set(bool is_rated, std::int64_t after) override {
    bool& is_empty = is_queue_empty_.at(is_rated ? 1 : 0);
    const char* next =
        "SELECT id, seed, lineup FROM sets WHERE state = 'open' AND id > ? "
        "AND (challenger = '') = ? AND (SELECT max(id) FROM editions) = ? ORDER BY id";
    const OrderedJson row =
        is_empty ? OrderedJson() : database_.row(next, {after, is_rated, ladder_->edition()});
    if (is_empty = row.is_null(); is_empty) {
      return std::nullopt;
    }
    return NumberedSet{row["id"], row["seed"], parse_json(row["lineup"].get<std::string>())};
  }

  NumberedSet add_set(const Lineup& lineup) override {
    return database_.transaction([&] {
      const std::int64_t number = ladder::add_set(database_, lineup, "");
      if (current_edition(database_) != ladder_->edition()) {  // An update has just come.
        void_set(database_, number, /*play_again=*/false);
      }
      return NumberedSet{number, number, lineup};
    });
  }

  void finish_set(const NumberedSet& set, const std::map<int, ResultRecord>& results) override {
    for (const int leg : results | std::views::keys) {
      compress_log({set.number, leg});
    }
    database_.transaction([&] {
      if (database_.run("UPDATE sets SET state = 'done', finished = (SELECT "
                        "coalesce(max(finished), 0) + 1 FROM sets) WHERE id = ? AND state = 'open'",
                        {set.number}) == 0) {
        return;
      }
      for (const auto& [leg, result] : results) {
        for (int seat = 0; const int version : ladder_->seats_of(set.lineup, {set.number, leg})) {
          const SeatResult& own = result.seats.at(seat);
          database_.run("INSERT INTO seats VALUES (?,?,?,?,?,?,?,?)",
                        {set.number, leg, seat++, version, own.rank, own.score,
                         to_string(own.verdict), own.think_ms});
          if (own.verdict != Verdict::ok) {
            database_.run("INSERT OR IGNORE INTO forfeits VALUES (?,?,?,?,?)",
                          {version, set.number, leg,
                           turn_of_forfeit(ladder_->log({set.number, leg}), seat - 1),
                           head(own.detail, kMaxDetailBytes)});
          }
        }
      }
    });
    for (const int leg : results | std::views::keys) {
      const fs::path log = logs_.log_of(MatchId{set.number, leg}.text());
      std::error_code none;
      fs::remove(log, none);
      fs::remove(replay_file_of(log), none);
    }
    on_set();
  }

  void fail_set(const NumberedSet& set, int leg, const MatchFailure& failure) override {
    const RefereeFailure blamed =
        RefereeFailure::of(ladder_->seats_of(set.lineup, {set.number, leg}), failure.movers);
    ladder::fail_set(
        database_, set.number,
        failure.cause == MatchFailure::Cause::host ? std::nullopt : std::optional(blamed));
  }

  std::optional<QueuedComparison> queued_comparison() override {
    const char* oldest =
        "SELECT id, newer, older FROM comparisons WHERE is_open AND (SELECT max(id) FROM editions) "
        "= ? ORDER BY id";
    for (OrderedJson row; !(row = database_.row(oldest, {ladder_->edition()})).is_null();) {
      const Readiness readiness = prepare({row["newer"], row["older"]});
      if (readiness == Readiness::building) {
        break;
      }
      if (readiness == Readiness::ready) {
        on_match();
        return QueuedComparison(ladder_->settings(), ladder_->seats(), row["id"],
                                {seats_.at(row["newer"]), seats_.at(row["older"])});
      }
      database_.run("UPDATE comparisons SET is_open = 0 WHERE id = ?",
                    {row["id"].get<std::int64_t>()});
    }
    return std::nullopt;
  }

  /// Its logs stay until it is over, so that it goes on from them after a pause or a restart.
  void store_comparison(const QueuedComparison& comparison) override {
    const OrderedJson result = comparison.result();
    database_.run(
        "UPDATE comparisons SET is_open = ?, result = ? WHERE id = ? AND is_open AND (NOT ?1 OR "
        "coalesce(json_extract(result, '$.games'), 0) <= ?)",
        {!comparison.is_over(), json_text(result), comparison.number(),
         result["games"].get<int>()});
    std::error_code none;
    for (const fs::path& file :
         comparison.is_over() ? list_folder(logs_.path()) : std::vector<fs::path>()) {
      if (file.filename().string().starts_with(fmt::format("c{}-", comparison.number()))) {
        fs::remove(file, none);
      }
    }
  }

  void note(const MatchOutcome& outcome) override {
    if (outcome.result &&
        std::ranges::count(outcome.result->seats, Verdict::illegal, &SeatResult::verdict) > 0) {
      note_referee_errors_in(*ladder_, logs_.log_of(outcome.spec.id));
    }
    if (outcome.result || outcome.failure.cause == MatchFailure::Cause::cancelled) {
      return;
    }
    note_fault(*ladder_,
               fmt::format("{} could not be played: {}", outcome.spec.id, outcome.failure.reason));
    // The cache may have lost a version's files. Building it again restores them.
    for (const auto& [version, seat] : std::map(seats_)) {
      if (outcome.failure.cause == MatchFailure::Cause::host &&
          std::ranges::count(outcome.spec.seats, seat.agent, &SeatSpec::agent) > 0) {
        build(version);
      }
    }
  }

 private:
  void build(int version) {
    if (unbuildable_.contains(version) || builds_.contains(version)) {
      return;
    }
    const auto work = [ladder = ladder_, record = copy_record(database_, version)] {
      const MatchSettings& settings = ladder->settings();
      return rebuild_agents({agent_from_copy(record, ladder->folder(), settings.hosting)}, settings,
                            ladder->folder())[0];
    };
    builds_.emplace(version, std::async(std::launch::async, work))
        .first->second.wait_for(kLongestWaitForBuild);
    collect_builds();
    if (builds_.contains(version)) {
      standings_.reset();
    }
  }

  /// A change of who is ready resets `standings_`, so that the next field has it.
  void collect_builds() {
    for (auto each = builds_.begin(); each != builds_.end();) {
      if (each->second.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        ++each;
        continue;
      }
      auto done = builds_.extract(each++);
      const std::string& name = versions_.at(done.key()).name;
      try {
        SeatSpec seat = programs_.add(done.mapped().get());
        seat.name = seat.typed = name;
        seats_[done.key()] = seat;
      } catch (const std::exception& error) {
        note_fault(*ladder_, fmt::format("{} sits out until the ladder starts again: {}", name,
                                         error.what()));
        unbuildable_.insert(done.key());
      }
      standings_.reset();
    }
  }

  /// Copies a log and its game's own replay to logs/. Another log of that name moves to
  /// superseded/.
  void compress_log(const MatchId& match) const {
    const fs::path log = logs_.log_of(match.text());
    const fs::path target = ladder_->log(match);
    const std::string packed = gzip(read_all(open_file(log), SIZE_MAX));
    if (fs::exists(target) && read_all(open_file(target), SIZE_MAX) != packed) {
      move_to_free_name(target, ladder_->folder() / "superseded");
    }
    write_file(target, packed, /*overwrite=*/true);
    if (fs::exists(replay_file_of(log))) {
      fs::rename(replay_file_of(log), replay_file_of(target));
    }
  }

  const Ladder* ladder_;
  const LiveStandings* live_;
  Database database_;
  LogFolder logs_;
  ProgramStore programs_;

  Revision revision_;
  std::shared_ptr<const LadderStandings> standings_;  ///< Those of the last field.
  std::vector<Version> versions_;
  std::array<bool, 2> is_queue_empty_{};  ///< For challenges, and for rated sets.
  std::map<int, SeatSpec> seats_;         ///< Of the versions that are built.
  std::map<int, std::future<Agent>> builds_;
  std::set<int> unbuildable_;  ///< Versions that this host cannot build.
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
  const std::optional<SlurmOptions>& slurm = run.execution.slurm;
  FolderStore store(*ladder_, *standings_);
  store.tidy(/*has_remote_workers=*/slurm.has_value());
  store.on_match = [this] { is_resting_ = false; };
  store.on_set = [&, done = 0L]() mutable { run.on_progress(done += ladder_->set_size()); };
  const int max_running = slurm ? (slurm->tasks > 0 ? slurm->tasks : kDefaultSlurmTasks) *
                                      slurm->jobs * kMatchesInSlurmJob
                                : run.execution.jobs_for(store.programs().most_cores());
  LadderScheduler scheduler(store, matchmaker_,
                            {ladder_->set_size(), max_running, run.games, run.may_play});
  LogFolder logs = ladder_->event().logs();
  while (true) {
    Unplayed unplayed = run.execution.run(scheduler, store.programs(), logs, ladder_->folder(),
                                          ladder_->id(), [](const MatchOutcome& /*outcome*/) {});
    const bool has_run_out = unplayed.count == 0 && !scheduler.was_held_back();
    if (!has_run_out || scheduler.is_at_game_limit() || !store.await_build()) {
      is_resting_ = has_run_out;
      return unplayed;
    }
  }
}

int turn_of_forfeit(const fs::path& log, int seat) {
  LogReader reader(log);
  while (const auto record = reader.next()) {
    if (const auto* forfeit = std::get_if<ForfeitRecord>(&*record);
        forfeit != nullptr && forfeit->seat == seat) {
      return std::max(0, forfeit->turn);
    }
  }
  return 0;
}

void note_referee_errors_in(const Ladder& ladder, const fs::path& log) {
  for (const RefereeErrorRecord& error : referee_errors_in(log)) {
    note_fault(ladder, unchecked_action_text(error));
  }
}

}  // namespace agon::judge::ladder
