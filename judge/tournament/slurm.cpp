#include "judge/host/event_loop.hpp"
#include "judge/host/places.hpp"
#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/tournament/slurm.hpp"
#include "judge/tournament/stage.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>

#include <csignal>
#include <thread>

namespace agon::tournament {
namespace {

constexpr int kMaxDefaultTasks = 100;
constexpr int kMatchesPerTask = 4;  ///< At least, since a task takes seconds to start.
constexpr int kMaxFruitlessSubmissions = 3;
constexpr int kMaxQueueFailures = 10;

volatile std::sig_atomic_t interruption = 0;

extern "C" void note_interruption(int signal) { interruption = signal; }

class Cluster {
 public:
  Cluster(const Plan& plan, const Folder& folder, const SlurmOptions& options)
      : plan_(&plan),
        options_(&options),
        folder_(real_path(folder.path())),
        name_("agon-" + derive_text(plan.id, folder_.string()).substr(0, 12)) {}

  /// The jobs of this folder that are queued or running. They are found by a name of their own.
  bool is_busy() {
    const Captured queue = capture({"squeue", "--noheader", "--name", name_, "--format", "%i"});
    failures_ = queue.status == 0 ? 0 : failures_ + 1;
    if (failures_ >= kMaxQueueFailures) {
      throw HostError(
          cat("squeue keeps failing: ", trim(queue.err), ". Run the same command again to go on"));
    }
    return queue.status != 0 || !trim(queue.out).empty();
  }

  void submit(const Schedule& schedule, const Results& results, int round) {
    const std::vector<Slot> all = slots_of(*plan_, schedule, round);
    const auto matches = static_cast<int>(all.size());
    const int usual = std::clamp(matches / (kMatchesPerTask * options_->jobs), 1, kMaxDefaultTasks);
    const int tasks = std::min(options_->tasks > 0 ? options_->tasks : usual, matches);
    std::vector<std::string> needed;
    for (int task = 0; task < tasks; ++task) {
      if (!missing_slots(*plan_, schedule, results, round, task, tasks).empty()) {
        needed.push_back(cat(task + 1));
      }
    }
    create_folders(folder_ / "slurm");
    // The output's path is relative, because Slurm reads "%" and "\" in it.
    Command command{"sbatch", "--parsable", "--output=slurm/%A_%a.out",
                    cat("--cpus-per-task=", options_->jobs * plan_->match.limits.cores)};
    command.insert(command.end(), options_->sbatch.begin(), options_->sbatch.end());
    const std::string worker = shell_line(
        {own_path(), "worker", folder_, "--round", cat(round), "-j", cat(options_->jobs)});
    command.insert(
        command.end(),
        {"--job-name=" + name_, "--chdir=" + folder_.string(), "--array=" + join(needed, ","),
         cat("--wrap=exec ", worker, " --shard \"$SLURM_ARRAY_TASK_ID/", tasks, '"')});
    const Captured answer = capture(command);
    if (answer.status == 0) {
      last_output_ = folder_ / cat("slurm/", trim(split(answer.out, ';').front()), '_',
                                   needed.front(), ".out");
      report::info(cat("Round ", round, ": submitted job ", trim(answer.out), " with ",
                       needed.size(), " of ", tasks, " tasks"));
    } else if (interruption == 0) {
      throw InputError(
          cat("sbatch refused the job. Check the options for it:\n", trim(answer.err)));
    }
  }

  void cancel() const {
    const Captured answer = capture({"scancel", "--name", name_});
    report::info(answer.status == 0
                     ? "Cancelled the jobs. The same command resumes."
                     : cat("Could not cancel the jobs named ", name_, ": ", trim(answer.err)));
  }

  [[nodiscard]] std::string last_words() const {
    const std::string text = read_all(Fd(::open(last_output_.c_str(), O_RDONLY | O_CLOEXEC)));
    return text.empty() ? cat("They left nothing in ", last_output_.string(),
                              ". Do the nodes share this folder and Agon's?")
                        : cat(last_output_.string(), " ends:\n", trim(tail(text, 1000)));
  }

 private:
  const Plan* plan_;
  const SlurmOptions* options_;
  fs::path folder_;
  std::string name_;
  fs::path last_output_;
  int failures_ = 0;
};

/// Looks less often as a job goes on, to spare the controller and the file server.
void rest(Instant submitted) {
  const Instant until =
      after_ms(Clock::now(), std::clamp(ms_between(submitted, Clock::now()) / 20, 300.0, 15'000.0));
  while (interruption == 0 && Clock::now() < until) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace

void require_slurm() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (!find_program(program)) {
      throw InputError(cat("--on slurm needs ", program,
                           " on the PATH. Run this on a login node, or use --on local"));
    }
  }
}

void play_on_slurm(const Plan& plan, const Folder& folder, Ledger& ledger,
                   const SlurmOptions& options, const std::function<void()>& on_progress) {
  Cluster cluster(plan, folder, options);
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, note_interruption);
  }
  int fruitless = 0;
  std::size_t played_before = 0;
  for (Instant submitted = Clock::now(); interruption == 0; rest(submitted)) {
    // In this order, so that no job can add a log between the look at the logs and a submission.
    const bool busy = cluster.is_busy();
    ledger.refresh();
    ledger.save();
    on_progress();
    if (busy) {
      continue;
    }
    const Schedule schedule = schedule_of(plan, ledger.results());
    const std::optional<int> round = open_round(plan, schedule, ledger.results());
    if (!round) {
      break;
    }
    fruitless = std::exchange(played_before, ledger.results().size()) == ledger.results().size()
                    ? fruitless
                    : 0;
    if (++fruitless > kMaxFruitlessSubmissions) {
      throw HostError(cat(kMaxFruitlessSubmissions, " jobs in a row finished no match. ",
                          cluster.last_words()));
    }
    cluster.submit(schedule, ledger.results(), *round);
    submitted = Clock::now();
  }
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, SIG_DFL);
  }
  if (interruption != 0) {
    cluster.cancel();
    std::raise(interruption);
  }
}

}  // namespace agon::tournament
