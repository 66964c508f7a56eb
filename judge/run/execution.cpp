#include "judge/platform/locations.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/thread_executor.hpp"

namespace agon::judge {
namespace {

/// Gives one worker's matches. The scheduler also learns the stored results of the others.
class ShardOf final : public Scheduler {
 public:
  ShardOf(Scheduler& all, ResultStore& store, Shard shard)
      : all_(&all), store_(&store), shard_(shard) {}

  std::optional<MatchSpec> next() override {
    for (std::optional<MatchSpec> spec; !wants_to_stop() && (spec = all_->next());) {
      if (shard_.has(given_++)) {
        return spec;
      }
      if (const std::optional<ResultRecord> result = store_->find(*spec)) {
        all_->record({*spec, result});
      }
    }
    return std::nullopt;
  }
  void record(const MatchOutcome& outcome) override { all_->record(outcome); }
  [[nodiscard]] bool wants_to_stop() const override { return all_->wants_to_stop(); }

 private:
  Scheduler* all_;
  ResultStore* store_;
  Shard shard_;
  long given_ = 0;
};

}  // namespace

int Execution::jobs_for(int cores) const {
  return jobs > 0 ? jobs : std::max(1, host_cores() / cores);
}

Unplayed Execution::run(Scheduler& scheduler, const ProgramStore& programs, ResultStore& store,
                        const fs::path& folder, const std::string& event,
                        const OutcomeFunction& on_outcome) const {
  const std::unique_ptr<Executor> executor =
      slurm ? make_slurm_executor(*slurm, folder, event, programs, store)
            : make_thread_executor(programs, store, jobs_for(programs.most_cores()));
  ShardOf share(scheduler, store, shard.value_or(Shard()));
  return run_matches(share, *executor, store, on_outcome);
}

}  // namespace agon::judge
