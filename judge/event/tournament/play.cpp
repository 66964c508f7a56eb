#include "judge/event/tournament/entrants.hpp"
#include "judge/event/tournament/play.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge::tournament {
namespace {

constexpr double kIndexEveryMs = 2000;
constexpr std::size_t kMaxNamedLogs = 10;

/// What the organiser can do about the matches that could not be played.
std::string remedies(const Record& record, const Slot& first) {
  const std::string folder = shell_quote(record.folder().path().string());
  std::string text;
  for (const std::vector<Unplayable> all = record.unplayable();
       const Unplayable& each : all | std::views::take(kMaxNamedLogs)) {
    text += each.log.empty() ? "" : fmt::format("The log so far: {}\n", each.log.string());
  }
  text += fmt::format(
      "{1} of {2} matches are played.\n"
      "To try again, give the same command or:  agon resume {0}\n"
      "To go on without a match:                agon amend {0} void {3} --why TEXT\n"
      "To go on without an agent:               agon amend {0} withdraw NAME --why TEXT",
      folder, record.results().size(), record.tournament().total_matches, first.id());
  if (!record.plan().match.game->is_built_in()) {
    text += fmt::format(
        "\nAfter you mend the game:                 agon resume {} --accept-changed-game", folder);
  }
  return text;
}

/// One run of a tournament, which plays a round at a time.
class TournamentRun {
 public:
  TournamentRun(Record& record, Execution execution, ProgressFunction on_progress)
      : record_(&record), execution_(std::move(execution)), on_progress_(std::move(on_progress)) {}

  void play() {
    for (bool goes_on = true; goes_on;) {
      record_->tidy();
      std::vector<Slot> slots = record_->tournament().pending();
      std::erase_if(slots, [this](const Slot& slot) { return failed_.contains(slot); });
      const int amendments = record_->tournament().rulings.count();
      // At the end the folder is read once more, in case a log has gone or an amendment has come.
      goes_on = slots.empty() ? record_->refresh() : play_slots(slots);
      if (record_->has_new_amendment()) {
        record_->refresh();
        goes_on = true;
      }
      apply_new_amendments(amendments);
    }
    record_->folder().logs().clear_running();
    if (failed_.empty()) {
      store_standings(*record_);
    } else {
      unplayed_.throw_if_any(remedies(*record_, *failed_.begin()));
    }
  }

 private:
  /// Returns false if the run stopped before it had tried every slot.
  bool play_slots(const std::vector<Slot>& slots) {
    const Tournament& tournament = record_->tournament();
    if (!programs_) {
      store_standings(*record_);
      seats_ = programs_.emplace(tournament.plan.match).add(ready_entrants(*record_));
    }
    LogFolder store = record_->folder().logs();
    Execution execution = execution_;
    if (std::ranges::any_of(tournament.rulings.entrants(), &Entrant::remote)) {
      execution.jobs = 1;  // A remote agent is in one match at a time.
    }
    TournamentScheduler scheduler(tournament, seats_, slots,
                                  [this] { return record_->has_new_amendment(); });
    const long before = std::ssize(tournament.results);
    const long total = tournament.total_matches;
    long played = 0;
    const auto on_outcome = [&](const MatchOutcome& outcome) {
      record_->add(Slot::from_id(outcome.spec.id).value());
      if (ms_between(saved_, Clock::now()) > kIndexEveryMs) {
        record_->save_index();
        saved_ = Clock::now();
      }
      on_progress_(before + ++played, total);
    };
    Unplayed unplayed = execution.run(scheduler, *programs_, store, record_->folder().path(),
                                      tournament.plan.id, on_outcome);
    record_->recount();
    record_->save_index();
    failed_.insert(scheduler.failed().begin(), scheduler.failed().end());
    unplayed_.count += unplayed.count;
    std::ranges::move(unplayed.first, std::back_inserter(unplayed_.first));
    return played + std::ssize(scheduler.failed()) == std::ssize(slots);
  }

  /// An amendment may bring a new agent, or settle a match that could not be played.
  void apply_new_amendments(int known) {
    for (const Amendment& amendment :
         record_->tournament().rulings.amendments() | std::views::drop(known)) {
      report::info(fmt::format("Amendment {}: {}", amendment.number, printable(amendment.text())));
      programs_.reset();
      failed_.clear();
      unplayed_ = {};
    }
  }

  Record* record_;
  Execution execution_;
  ProgressFunction on_progress_;
  std::optional<ProgramStore> programs_;
  std::vector<SeatSpec> seats_;
  std::set<Slot> failed_;
  Unplayed unplayed_;
  Instant saved_ = Clock::now();
};

}  // namespace

void play_tournament(Record& record, const Execution& execution,
                     const ProgressFunction& on_progress) {
  TournamentRun(record, execution, on_progress).play();
}

std::vector<Slot> slots_of(const Tournament& tournament, const Share& share) {
  std::vector<Slot> slots;
  for (long number = 0; const Slot& slot : tournament.slots_of(share.round)) {
    if (share.shard.has(number++) && tournament.is_pending(slot)) {
      slots.push_back(slot);
    }
  }
  return slots;
}

long play_share(Record& record, const Share& share, int jobs, const ProgressFunction& on_progress) {
  record.record_rounds();
  const Tournament& tournament = record.tournament();
  const std::vector<Slot> slots = slots_of(tournament, share);
  if (slots.empty()) {
    return 0;  // Without building the agents.
  }
  for (const Slot& slot : slots) {
    if (std::ranges::binary_search(tournament.outdated, slot)) {
      record.supersede(slot);
    }
  }
  ProgramStore programs(tournament.plan.match);
  TournamentScheduler scheduler(tournament, programs.add(ready_entrants(record)), slots);
  LogFolder store = record.folder().logs();
  long done = 0;
  const Unplayed unplayed = Execution{.jobs = jobs}.run(
      scheduler, programs, store, {}, "",
      [&](const MatchOutcome& /*outcome*/) { on_progress(++done, std::ssize(slots)); });
  if (!scheduler.failed().empty()) {
    record.refresh();
    unplayed.throw_if_any(remedies(record, *scheduler.failed().begin()));
  }
  return done;
}

}  // namespace agon::judge::tournament
