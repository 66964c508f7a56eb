#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge {
namespace {

using Cause = MatchFailure::Cause;

constexpr int kMaxHostFailuresInARow = 3;
constexpr int kMaxFailuresWithNoResult = 20;
constexpr std::size_t kMaxNamedFailures = 10;

std::string title_of(const MatchSpec& spec) {
  return fmt::format("{} ({})", spec.id, join(list_of(spec.seats, &SeatSpec::name)));
}

}  // namespace

void Unplayed::throw_if_any(std::string_view remedy) const {
  if (count == 0) {
    return;
  }
  std::string text = fmt::format(
      "{}\n{} could not be played, and nothing of this was scored:", first[0].failure.reason,
      count == 1 ? "1 match" : fmt::format("{} matches", count));
  for (const MatchOutcome& outcome : first) {
    text += "\n  " + title_of(outcome.spec);
  }
  text += fmt::format("{}\n{}", std::cmp_less(first.size(), count) ? "\n  ..." : "", remedy);
  if (first[0].failure.cause == Cause::input) {
    throw InputError(text);
  }
  if (first[0].failure.cause == Cause::game) {
    throw GameError(text);
  }
  throw HostError(text);
}

Unplayed run_matches(Scheduler& scheduler, Executor& executor, ResultStore& store,
                     const OutcomeFunction& on_outcome, const Shard& shard) {
  Unplayed unplayed;
  bool has_results = !store.is_empty();
  int host_failures = 0;
  bool is_stopping = false;
  const auto record = [&](const MatchOutcome& outcome) {
    scheduler.record(outcome);
    if (outcome.result) {
      has_results = true;
      host_failures = 0;
      on_outcome(outcome);
    } else if (outcome.failure.cause != Cause::cancelled && !scheduler.wants_to_stop()) {
      host_failures += outcome.failure.cause == Cause::host ? 1 : 0;
      if (std::cmp_less(unplayed.count++, kMaxNamedFailures)) {
        report::warning(fmt::format("{} cannot be played: {}", title_of(outcome.spec),
                                    split(outcome.failure.reason, '\n').front()));
        unplayed.first.push_back(outcome);
      }
    }
    const bool is_hopeless = host_failures >= kMaxHostFailuresInARow ||
                             (!has_results && unplayed.count >= kMaxFailuresWithNoResult);
    if ((is_hopeless || scheduler.wants_to_stop()) && !std::exchange(is_stopping, true)) {
      executor.cancel();
    }
  };
  for (long given = 0;;) {
    for (std::optional<MatchSpec> spec; !is_stopping && executor.has_room() &&
                                        !scheduler.wants_to_stop() && (spec = scheduler.next());) {
      const bool is_ours = shard.has(given++);
      std::optional<ResultRecord> stored = store.find(*spec);
      if (stored && is_ours) {
        record({std::move(*spec), std::move(stored), {}, /*was_stored=*/true});
      } else if (stored) {
        scheduler.record({std::move(*spec), std::move(stored)});
      } else if (is_ours) {
        executor.start(std::move(*spec));
      }
    }
    const std::optional<MatchOutcome> outcome = executor.wait();
    if (!outcome) {
      return unplayed;
    }
    record(*outcome);
  }
}

void recount_matches(Scheduler& scheduler, ResultStore& store, const OutcomeFunction& on_outcome) {
  for (std::optional<MatchSpec> spec; !scheduler.wants_to_stop() && (spec = scheduler.next());) {
    const MatchOutcome outcome{*spec, store.find(*spec), {Cause::game}, /*was_stored=*/true};
    if (!outcome.result && !store.is_unplayable(*spec)) {
      return;
    }
    scheduler.record(outcome);
    if (outcome.result && on_outcome) {
      on_outcome(outcome);
    }
  }
}

int Execution::jobs_for(int cores) const {
  return jobs > 0 ? jobs : std::max(1, host_cores() / cores);
}

Unplayed Execution::run(Scheduler& scheduler, const ProgramStore& programs, ResultStore& store,
                        const fs::path& folder, const std::string& event,
                        const OutcomeFunction& on_outcome) const {
  const std::unique_ptr<Executor> executor =
      slurm ? make_slurm_executor(*slurm, folder, event, programs, store)
            : make_thread_executor(programs, store, jobs_for(programs.most_cores()));
  return run_matches(scheduler, *executor, store, on_outcome, shard.value_or(Shard()));
}

}  // namespace agon::judge
