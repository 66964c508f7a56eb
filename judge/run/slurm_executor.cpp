#include "judge/platform/places.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/slurm_executor.hpp"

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
constexpr int kMaxFruitlessSubmissions = 3;
constexpr int kMaxQueueFailures = 10;
constexpr const char* kSpecsFile = "slurm/matches.jsonl";

volatile std::sig_atomic_t interruption = 0;

extern "C" void note_interruption(int signal) { interruption = signal; }

void handle_interruptions(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

class SlurmExecutor final : public Executor {
 public:
  SlurmExecutor(SlurmOptions options, const fs::path& folder, const std::string& event,
                LogFolder& logs)
      : options_(std::move(options)),
        folder_(real_path(folder)),
        name_("agon-" + derive_text(event, folder_.string()).substr(0, 12)),
        logs_(&logs) {
    handle_interruptions(note_interruption);
  }
  ~SlurmExecutor() override { handle_interruptions(SIG_DFL); }

  [[nodiscard]] bool has_room() const override { return pending_.size() < kMaxMatchesInArray; }

  void start(MatchSpec spec) override {
    pending_[spec.id] = {spec, started_++};
    tasks_ = 0;
  }

  std::optional<MatchOutcome> wait() override {
    while (finished_.empty()) {
      rest();
      // In this order, so that no job can add a log between the look at the logs and a submission.
      const bool busy = is_busy();
      looked_ = Clock::now();
      collect();
      if (busy || !finished_.empty()) {
        continue;
      }
      if (pending_.empty()) {
        return std::nullopt;
      }
      if (++fruitless_ > kMaxFruitlessSubmissions) {
        give_up({.reason = fmt::format("{} jobs in a row finished no match. {}",
                                       kMaxFruitlessSubmissions, last_output())});
      } else {
        submit();
      }
    }
    return take_first(finished_);
  }

  void cancel() override {
    if (!pending_.empty()) {
      const Captured answer = capture({"scancel", "--name", name_});
      report::info(
          answer.status.is_success()
              ? "Cancelled the jobs. The same command resumes."
              : fmt::format("Could not cancel the jobs named {}: {}", name_, trim(answer.err)));
      give_up({MatchFailure::Cause::cancelled});
    }
  }

 private:
  struct Pending {
    MatchSpec spec;
    long order = 0;  ///< In which start() got it.
    int task = 0;    ///< From 1.
  };

  /// Whether jobs of this folder are queued or running. They are found by a name of their own.
  bool is_busy() {
    const Captured queue = capture({"squeue", "--noheader", "--name", name_, "--format", "%i"});
    queue_failures_ = queue.status.is_success() ? 0 : queue_failures_ + 1;
    if (queue_failures_ >= kMaxQueueFailures) {
      throw HostError(fmt::format("squeue keeps failing: {}. Run the same command again to go on",
                                  trim(queue.err)));
    }
    return queue_failures_ > 0 || !trim(queue.out).empty();
  }

  /// Lists the folder, which spares a file server a question for every pending match.
  void collect() {
    for (const fs::directory_entry& log : fs::directory_iterator(logs_->path())) {
      const auto match = pending_.find(log.path().stem());
      if (auto result = match == pending_.end() ? std::nullopt : logs_->find(match->second.spec)) {
        finished_.push_back({std::move(pending_.extract(match).mapped().spec), std::move(result)});
        fruitless_ = 0;
      }
    }
  }

  void give_up(const MatchFailure& failure) {
    for (auto& [id, match] : std::exchange(pending_, {})) {
      finished_.push_back({std::move(match.spec), std::nullopt, failure});
    }
  }

  /// Deals the matches out to tasks. The file is private, because it holds seeds.
  void write_specs() {
    std::map<long, Pending*> in_order;
    for (auto& [id, match] : pending_) {
      in_order[match.order] = &match;
    }
    const auto matches = static_cast<int>(pending_.size());
    const int usual = std::clamp(matches / (kMatchesPerTask * options_.jobs), 1, kMaxDefaultTasks);
    tasks_ = std::min(options_.tasks > 0 ? options_.tasks : usual, matches);
    std::string text;
    for (int line = 0; const auto& [order, match] : in_order) {
      match->task = line++ % tasks_ + 1;
      text += to_line(match->spec);
    }
    write_file(folder_ / kSpecsFile, text, /*overwrite=*/true, 0600);
  }

  /// Submits the tasks that have matches left.
  void submit() {
    if (tasks_ == 0) {
      write_specs();
    }
    std::set<int> needed;
    for (const auto& [id, match] : pending_) {
      needed.insert(match.task);
    }
    // The output's path is relative, because Slurm reads "%" and "\" in it.
    Command command{"sbatch", "--parsable", "--output=slurm/%A_%a.out",
                    fmt::format("--cpus-per-task={}",
                                options_.jobs * pending_.begin()->second.spec.limits.cores)};
    command.insert(command.end(), options_.sbatch.begin(), options_.sbatch.end());
    const std::string worker = shell_line({own_path(), "worker", folder_, "--matches", kSpecsFile,
                                           "-j", std::to_string(options_.jobs)});
    command.insert(
        command.end(),
        {"--job-name=" + name_, "--chdir=" + folder_.string(),
         fmt::format("--array={}", fmt::join(needed, ",")),
         fmt::format(R"(--wrap=exec {} --shard "$SLURM_ARRAY_TASK_ID/{}")", worker, tasks_)});
    const Captured answer = capture(command);
    submitted_ = Clock::now();
    if (answer.status.is_success()) {
      last_output_ = folder_ / fmt::format("slurm/{}_{}.out", trim(split(answer.out, ';').front()),
                                           *needed.begin());
      report::info(fmt::format("Submitted job {} with {} of {} tasks", trim(answer.out),
                               needed.size(), tasks_));
    } else if (interruption == 0) {
      throw InputError(
          fmt::format("sbatch refused the job. Check the options for it:\n{}", trim(answer.err)));
    }
  }

  [[nodiscard]] std::string last_output() const {
    const std::string text = fs::exists(last_output_) ? read_all(open_file(last_output_)) : "";
    return text.empty()
               ? fmt::format("They left nothing in {}. Do the nodes share this folder and Agon's?",
                             last_output_.string())
               : fmt::format("{} ends:\n{}", last_output_.string(), trim(tail(text, 1000)));
  }

  /// Waits until the next look at the queue. Looks get rarer as a job goes on, to spare the
  /// controller and the file server.
  void rest() {
    const Instant until =
        after_ms(looked_, std::clamp(ms_between(submitted_, Clock::now()) / 20, 300.0, 15'000.0));
    while (interruption == 0 && Clock::now() < until) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    if (interruption != 0) {
      handle_interruptions(SIG_DFL);
      cancel();
      std::raise(interruption);
    }
  }

  SlurmOptions options_;
  fs::path folder_;
  std::string name_;
  LogFolder* logs_;
  std::map<std::string, Pending> pending_;  ///< By id.
  std::deque<MatchOutcome> finished_;
  long started_ = 0;
  int tasks_ = 0;  ///< 0 while the file of specs lacks a pending match.
  Instant submitted_ = Clock::now();
  Instant looked_;
  fs::path last_output_;
  int fruitless_ = 0;
  int queue_failures_ = 0;
};

}  // namespace

void require_slurm() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (!find_program(program)) {
      throw InputError(fmt::format(
          "--on slurm needs {} on the PATH. Run this on a login node, or use --on local", program));
    }
  }
}

std::unique_ptr<Executor> make_slurm_executor(const SlurmOptions& options, const fs::path& folder,
                                              const std::string& event, LogFolder& logs) {
  return std::make_unique<SlurmExecutor>(options, folder, event, logs);
}

}  // namespace agon::judge
