// Playing matches as Slurm job arrays, over a folder that the nodes share.
//
// The executor writes the matches that it has been given to a batch file, and each task plays its
// share of them. The logs say what is done. Slurm forgets finished jobs, so it is asked only, and
// seldom, whether anything is still queued or running. Whatever is missing when the queue is empty
// is submitted again. Matches that are given meanwhile make up the next batch.
#include "judge/log/exchange.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/slurm_commands.hpp"
#include "judge/run/worker.hpp"

#include <fmt/ranges.h>

#include <csignal>
#include <deque>
#include <set>
#include <thread>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxMatchesInArray = 100'000;
constexpr int kMaxDefaultTasks = 100;
constexpr int kMatchesPerTask = 4;  ///< At least, since a task takes seconds to start.
constexpr int kMaxSubmissionsWithoutOutcome = 3;
constexpr int kMaxFailedCommands = 10;
constexpr std::size_t kShownOutputBytes = 1000;
constexpr const char* kBatchFile = "slurm/matches.jsonl";

/// Polling gets rarer as a job goes on: the interval is a share of the job's age, within bounds.
struct PollInterval {
  double share;
  double least_ms;
  double most_ms;

  [[nodiscard]] Instant next(Instant began, Instant polled) const {
    return after_ms(polled, std::clamp(share * ms_between(began, polled), least_ms, most_ms));
  }
};
constexpr PollInterval kLogsInterval{0.05, 200, 15'000};
/// Slurm's manual asks programs to call squeue as little as they can.
constexpr PollInterval kQueueInterval{0.5, 3000, 60'000};

volatile std::sig_atomic_t interruption = 0;

extern "C" void note_interruption(int signal) { interruption = signal; }

/// Notes Ctrl-C and SIGTERM in `interruption`, until the earlier handlers are restored.
struct InterruptionWatch {
  void (*on_interrupt)(int) = std::signal(SIGINT, note_interruption);
  void (*on_terminate)(int) = std::signal(SIGTERM, note_interruption);

  ~InterruptionWatch() { restore(); }
  void restore() const {
    // After an interruption the jobs are cancelled, so the signal must not be ignored.
    std::signal(SIGINT, on_interrupt == SIG_IGN && interruption != 0 ? SIG_DFL : on_interrupt);
    std::signal(SIGTERM, on_terminate == SIG_IGN && interruption != 0 ? SIG_DFL : on_terminate);
  }
};

class SlurmExecutor final : public Executor {
 public:
  SlurmExecutor(SlurmOptions options, const fs::path& folder, const std::string& event,
                const ProgramStore& programs, ResultStore& store)
      : options_(std::move(options)),
        folder_(real_path(folder)),
        jobs_("agon-" + derive_text(event, folder_.string()).substr(0, 12),
              folder_ / "slurm/cluster"),
        programs_(&programs),
        store_(&store),
        temporary_logs_(folder_ / "slurm/logs", folder_ / "running"),
        logs_(dynamic_cast<LogFolder*>(&store)) {
    logs_ = logs_ != nullptr ? logs_ : &temporary_logs_;
    create_folders(logs_->path());
    old_reasons_ = reasons();
  }

  [[nodiscard]] bool has_room() const override { return waiting_.size() < kMaxMatchesInArray; }
  void start(MatchSpec spec) override { waiting_.push_back(std::move(spec)); }

  std::optional<MatchOutcome> wait() override {
    while (finished_.empty() && !(batch_.empty() && waiting_.empty())) {
      try {
        if (batch_.empty()) {
          begin_batch();
        } else {
          follow_batch();
        }
      } catch (const SlurmUnreachable& error) {
        if (++failed_commands_ >= kMaxFailedCommands) {
          throw HostError(fmt::format(
              "Slurm keeps failing: {}\nRun the same command again to go on", error.what()));
        }
        report::warning(fmt::format("{}. Trying again soon", error.what()));
      }
    }
    return finished_.empty() ? std::nullopt : std::optional(take_first(finished_));
  }

  void cancel() override {
    if (!batch_.empty()) {
      try {
        jobs_.cancel();
        report::info("Cancelled the remaining jobs.");
      } catch (const SlurmUnreachable& error) {
        report::warning(
            fmt::format("could not cancel the jobs named {}: {}", jobs_.name(), error.what()));
      }
    }
    take_waiting();
    give_up({MatchFailure::Cause::cancelled});
  }

 private:
  struct Pending {
    MatchSpec spec;
    std::size_t order = 0;  ///< Its index in the order of the calls to start().
    int task = 0;           ///< From 1, once the batch file is written.
  };

  void take_waiting() {
    for (MatchSpec& spec : std::exchange(waiting_, {})) {
      const std::string id = spec.id;
      batch_.emplace(id, Pending{std::move(spec), batch_.size()});
    }
  }

  void begin_batch() {
    take_waiting();
    tasks_ = 0;
    began_ = asked_ = Clock::now();
    collect_logs();
    // Jobs of an earlier run may be playing the same matches, or older versions of them.
    bool overlaps = false;
    bool differs = false;
    if (std::exchange(is_first_batch_, false) && fs::exists(folder_ / kBatchFile)) {
      try {
        for (const MatchSpec& old : matches_of_batch(folder_ / kBatchFile)) {
          if (const auto match = batch_.find(old.id); match != batch_.end()) {
            overlaps = true;
            differs = differs || to_line(old) != to_line(match->second.spec);
          }
        }
      } catch (const InputError&) {
        overlaps = true;
      }
    }
    if (differs) {
      jobs_.cancel();
    }
    if (overlaps) {
      ask_queue();
    } else if (!batch_.empty()) {
      submit();
    }
  }

  void follow_batch() {
    sleep_until(
        std::min(kLogsInterval.next(began_, Clock::now()), kQueueInterval.next(began_, asked_)));
    collect_logs();
    if (!batch_.empty() && Clock::now() >= kQueueInterval.next(began_, asked_)) {
      ask_queue();
    }
  }

  /// Submits what is missing if no job is left.
  void ask_queue() {
    asked_ = Clock::now();
    if (const std::vector<QueuedJob> queue = jobs_.list(); !queue.empty()) {
      failed_commands_ = 0;
      explain_wait(queue);
      return;
    }
    // The queue is empty, so no job can add a log between this and a submission.
    collect_logs();
    collect_unplayable();
    if (batch_.empty()) {
      return;
    }
    if (submissions_without_outcome_ >= kMaxSubmissionsWithoutOutcome) {
      give_up({.reason = fmt::format("{} jobs in a row finished no match. {}",
                                     kMaxSubmissionsWithoutOutcome, last_output())});
    } else {
      submit();
    }
  }

  void explain_wait(const std::vector<QueuedJob>& queue) {
    const std::string& reason = queue.front().reason;
    if (std::ranges::all_of(queue, &QueuedJob::can_never_start)) {
      jobs_.cancel();
      // A job of an earlier run may have had other options.
      if (tasks_ > 0) {
        throw InputError(fmt::format(
            "Slurm would never start the job, so it is cancelled. The reason is {}. {}", reason,
            mentions_time(reason)
                ? "Give a shorter --time, or another --partition"
                : "Check the options for sbatch; `man squeue` explains the reason"));
      }
    } else if (std::ranges::count(queue, "", &QueuedJob::reason) == 0 &&
               std::exchange(shown_reason_, reason) != reason) {
      report::info(fmt::format("The job waits in Slurm's queue. The reason is {}", reason));
    }
  }

  static bool mentions_time(const std::string& reason) {
    return reason.find("Time") != std::string::npos || reason.find("Wall") != std::string::npos;
  }

  void finish(std::map<std::string, Pending>::iterator match, std::optional<ResultRecord> result,
              MatchFailure failure = {}) {
    finished_.push_back(
        {std::move(batch_.extract(match).mapped().spec), std::move(result), std::move(failure)});
    submissions_without_outcome_ = 0;
    failed_commands_ = 0;
  }

  /// It lists the folder once, which costs a file server less than a look-up for each match.
  void collect_logs() {
    for (const fs::directory_entry& log : fs::directory_iterator(logs_->path())) {
      const auto match = batch_.find(log.path().stem());
      if (match == batch_.end() || log.path().extension() != ".jsonl") {
        continue;
      }
      if (auto result = logs_->find(match->second.spec)) {
        if (logs_ == &temporary_logs_) {
          result = store_->add(match->second.spec, [&](LogWriter& /*log*/) { return *result; });
          stored_logs_.push_back(log);
        }
        finish(match, std::move(result));
      }
    }
    // Until the batch is over, the logs stop a task that is submitted again from repeating them.
    for (const fs::path& log :
         batch_.empty() ? std::exchange(stored_logs_, {}) : decltype(stored_logs_)()) {
      fs::remove(log);
      fs::remove(replay_file_of(log));
    }
  }

  /// By the id of the match: when the reason why it is unplayable was written.
  [[nodiscard]] std::map<std::string, std::int64_t> reasons() const {
    std::map<std::string, std::int64_t> times;
    std::error_code none;
    for (const fs::directory_entry& file : fs::directory_iterator(logs_->unplayable(), none)) {
      if (const auto status = file_status(file); status && file.path().extension() == ".txt") {
        times[file.path().stem()] = status->modified_ns;
      }
    }
    return times;
  }

  /// Call it only when no job runs, because a worker tries such a match a second time.
  void collect_unplayable() {
    for (const auto& [id, written] : reasons()) {
      if (const auto match = batch_.find(id);
          match != batch_.end() && std::exchange(old_reasons_[id], written) != written) {
        const std::string reason = read_all(open_file(logs_->unplayable() / (id + ".txt")));
        finish(match, std::nullopt,
               {MatchFailure::Cause::game, std::string(trim(reason)),
                movers_at_failure(logs_->unplayable() / (id + ".jsonl"))});
      }
    }
  }

  void give_up(const MatchFailure& failure) {
    for (auto& [id, match] : std::exchange(batch_, {})) {
      finished_.push_back({std::move(match.spec), std::nullopt, failure});
    }
  }

  /// A node may have a cache of its own, so the worker is told what this process was allowed.
  [[nodiscard]] Command worker_command() const {
    Command words{own_path(),
                  "worker",
                  folder_,
                  "--matches",
                  kBatchFile,
                  "-j",
                  std::to_string(options_.jobs)};
    if (!programs_->hosting().sandbox) {
      words.emplace_back("--no-sandbox");
    }
    if (!programs_->game(batch_.begin()->second.spec.game)->is_confined()) {
      words.emplace_back("--trust");
    }
    return words;
  }

  /// Assigns the matches to tasks in turn, as a worker will, and writes the batch file.
  void assign_tasks() {
    std::map<std::size_t, Pending*> in_order;
    for (auto& [id, match] : batch_) {
      in_order[match.order] = &match;
    }
    const auto matches = static_cast<int>(batch_.size());
    const int usual = std::clamp(matches / (kMatchesPerTask * options_.jobs), 1, kMaxDefaultTasks);
    tasks_ = std::min(options_.tasks > 0 ? options_.tasks : usual, matches);
    std::vector<const MatchSpec*> specs;
    for (const auto& [order, match] : in_order) {
      match->task = static_cast<int>(specs.size()) % tasks_ + 1;
      specs.push_back(&match->spec);
    }
    write_batch(folder_ / kBatchFile, folder_, *logs_, *programs_, specs);
  }

  /// Submits the tasks that have matches left.
  void submit() {
    if (tasks_ == 0) {
      assign_tasks();
    }
    std::set<int> needed;
    int cores = 1;
    for (const auto& [id, match] : batch_) {
      needed.insert(match.task);
      for (const SeatSpec& seat : match.spec.seats) {
        cores = std::max(cores, seat.limits.value_or(match.spec.limits).cores);
      }
    }
    // The output's path is relative, because Slurm reads "%" and "\" in it.
    Command options{"--output=slurm/%A_%a.out",
                    fmt::format("--cpus-per-task={}", options_.jobs * cores)};
    options.insert(options.end(), options_.sbatch.begin(), options_.sbatch.end());
    const std::string worker = shell_line(worker_command());
    options.insert(
        options.end(),
        {"--chdir=" + folder_.string(), fmt::format("--array={}", fmt::join(needed, ",")),
         fmt::format(R"(--wrap=exec {} --shard "$SLURM_ARRAY_TASK_ID/{}")", worker, tasks_)});
    const std::string job = jobs_.submit(options);
    began_ = asked_ = Clock::now();
    ++submissions_without_outcome_;
    failed_commands_ = 0;
    last_output_ = folder_ / fmt::format("slurm/{}_{}.out", job, *needed.begin());
    report::info(fmt::format("Submitted job {} with {} of {} tasks", job, needed.size(), tasks_));
  }

  [[nodiscard]] std::string last_output() const {
    const std::string text = fs::exists(last_output_) ? read_all(open_file(last_output_)) : "";
    return text.empty()
               ? fmt::format("They left nothing in {}. Do the nodes share this folder and Agon's?",
                             last_output_.string())
               : fmt::format("{} ends:\n{}", last_output_.string(),
                             trim(tail(text, kShownOutputBytes)));
  }

  void sleep_until(Instant until) {
    while (interruption == 0 && Clock::now() < until) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    if (interruption != 0) {
      watch_.restore();
      cancel();
      report::info(fmt::format("To go on: agon resume {} --on slurm", shell_quote(folder_)));
      std::raise(interruption);
    }
  }

  InterruptionWatch watch_;
  SlurmOptions options_;
  fs::path folder_;
  SlurmJobs jobs_;
  const ProgramStore* programs_;
  ResultStore* store_;
  LogFolder temporary_logs_;
  LogFolder* logs_;  ///< Where the workers write: the store, or `temporary_logs_`.
  std::vector<fs::path> stored_logs_;  ///< The temporary logs whose results are in the store.
  std::map<std::string, std::int64_t> old_reasons_;

  std::vector<MatchSpec> waiting_;        ///< For the next batch.
  std::map<std::string, Pending> batch_;  ///< By id: those of the batch with no outcome yet.
  std::deque<MatchOutcome> finished_;
  bool is_first_batch_ = true;
  int tasks_ = 0;  ///< 0 until the batch file is written.
  Instant began_;  ///< When the batch was taken up, or last submitted.
  Instant asked_;  ///< When the queue was last known.
  fs::path last_output_;
  std::string shown_reason_;
  int submissions_without_outcome_ = 0;
  int failed_commands_ = 0;  ///< Since Slurm last answered or a match finished.
};

}  // namespace

std::unique_ptr<Executor> make_slurm_executor(const SlurmOptions& options, const fs::path& folder,
                                              const std::string& event,
                                              const ProgramStore& programs, ResultStore& store) {
  return std::make_unique<SlurmExecutor>(options, folder, event, programs, store);
}

}  // namespace agon::judge
