#include "judge/event/tournament/play.hpp"
#include "judge/run/run.hpp"
#include "judge/run/thread_executor.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::tournament {
namespace {

constexpr double kIndexEveryMs = 2000;
constexpr std::size_t kMaxSpecsBytes = std::size_t{1} << 30U;

}  // namespace

void play_tournament(const Entry& entry, const Folder& folder, LoggedResults& logged,
                     const std::optional<SlurmOptions>& slurm, int jobs,
                     const std::function<void()>& on_progress) {
  const Plan& plan = entry.plan;
  ProgramStore programs(plan.match);
  TournamentScheduler scheduler(plan, programs.add(entry.agents), logged.results());
  LogFolder store = folder.store();
  // A remote agent is in one match at a time.
  const bool has_remote = std::ranges::any_of(plan.entrants, &Entrant::remote);
  const auto executor = slurm ? make_slurm_executor(*slurm, folder.path(), plan.id, store)
                              : make_thread_executor(programs, store, has_remote ? 1 : jobs);
  Instant saved = Clock::now();
  const Unplayed unplayed =
      run_matches(scheduler, *executor, store, [&](const MatchOutcome& outcome) {
        logged.add(Slot::from_id(outcome.spec.id).value());
        if (ms_between(saved, Clock::now()) > kIndexEveryMs) {
          logged.save();
          saved = Clock::now();
        }
        on_progress();
      });
  logged.save();
  folder.clear_running();
  unplayed.throw_if_any(fmt::format("{} of {} matches are played, and the same command resumes.",
                                    logged.results().size(),
                                    schedule_of(plan, logged.results()).total_matches));
}

long play_share(Plan& plan, const Folder& folder, const Results& results, const WorkerTask& task,
                const std::function<void(long done, long total)>& on_progress) {
  if (!task.matches && TournamentScheduler(plan, {}, results, task.share).queued() == 0) {
    return 0;  // Without building the agents.
  }
  ProgramStore programs(plan.match);
  TournamentScheduler of_round(
      plan, programs.add(ready_entrants(plan, folder, plan.entrants.size())), results, task.share);
  ListScheduler of_file;
  const std::string text = task.matches ? read_text_file(*task.matches, kMaxSpecsBytes) : "";
  for (int place = 0; const std::string_view line : split(text, '\n')) {
    if (!line.empty() && place++ % task.share.shards == task.share.shard) {
      of_file.queue.push_back(read_match_spec(parse_json(line)));
    }
  }
  const long total = task.matches ? std::ssize(of_file.queue) : of_round.queued();
  LogFolder store = folder.store();
  long done = 0;
  run_matches(task.matches ? static_cast<Scheduler&>(of_file) : of_round,
              *make_thread_executor(programs, store, task.jobs), store,
              [&](const MatchOutcome& /*outcome*/) { on_progress(++done, total); })
      .throw_if_any("The same command tries them again.");
  return done;
}

}  // namespace agon::judge::tournament
