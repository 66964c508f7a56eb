#include "judge/platform/locations.hpp"
#include "judge/run/slurm_commands.hpp"

namespace agon::judge {
namespace {

/// Slurm's words, in lower case, for a controller that is busy, restarting or out of reach.
constexpr std::array kTransientErrors{"socket timed out",
                                      "unable to contact slurm controller",
                                      "temporarily",
                                      "zero bytes were transmitted",
                                      "standby mode",
                                      "connection refused",
                                      "connection reset",
                                      "connection timed out",
                                      "communication connection failure",
                                      "transport endpoint is not connected"};

/// Parts of the reason codes, from squeue's manual, that only another request can change.
constexpr std::array kPermanentReasons{
    "PartitionTimeLimit", "PartitionConfig", "PerJob",     "MaxMemPerLimit",
    "BadConstraints",     "InvalidAccount",  "InvalidQOS", "DependencyNeverSatisfied"};

bool mentions_any(std::string_view text, const auto& words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return text.find(word) != std::string_view::npos; });
}

/// Runs `command` without the environment variables that begin with one of `prefixes`.
Captured capture_without(const std::vector<std::string_view>& prefixes, const Command& command) {
  Command words{"/usr/bin/env"};
  for (const std::string& name : variable_names()) {
    if (std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); })) {
      words.insert(words.end(), {"-u", name});
    }
  }
  words.insert(words.end(), command.begin(), command.end());
  return capture(words);
}

/// The clusters to which sbatch would send a job; empty for the usual one.
std::string clusters_in(const Command& options) {
  std::string clusters = environment("SBATCH_CLUSTERS");
  clusters = clusters.empty() ? environment("SLURM_CLUSTERS") : clusters;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string& word = options[i];
    if (word == "-M" || word == "--cluster" || word == "--clusters") {
      clusters = i + 1 < options.size() ? options[i + 1] : "";
    } else if (word.starts_with("-M")) {
      clusters = trim(word.substr(2));
    } else if (word.starts_with("--cluster=") || word.starts_with("--clusters=")) {
      clusters = word.substr(word.find('=') + 1);
    }
  }
  return clusters;
}

}  // namespace

std::string SlurmJobs::submit(const Command& options) const {
  // Written first too, because a job can arrive although sbatch gets no answer.
  write_file(cluster_file_, clusters_in(options), /*overwrite=*/true);
  Command command{"sbatch", "--parsable"};
  command.insert(command.end(), options.begin(), options.end());
  command.push_back("--job-name=" + name_);
  const Captured answer = capture_without({"SBATCH_WAIT"}, command);
  if (!answer.status.is_success()) {
    if (answer.status.signal != 0 || mentions_any(lower_case(answer.err), kTransientErrors)) {
      throw SlurmUnreachable(fmt::format("sbatch {}: {}", answer.status.text(), trim(answer.err)));
    }
    throw InputError(
        fmt::format("sbatch refused the job. Check the options for it{}:\n{}",
                    mentions_any(answer.err, std::array{"MaxSubmit", "job array specification"})
                        ? ", and lower --tasks"
                        : "",
                    trim(answer.err)));
  }
  // The last line is "ID" or "ID;CLUSTER". Some sites print a notice before it.
  const auto parts = split(split(trim(answer.out), '\n').back(), ';');
  if (parts.size() > 1) {
    write_file(cluster_file_, parts[1], /*overwrite=*/true);
  }
  return std::string(parts[0]);
}

std::string SlurmJobs::ask(const Command& command, std::string_view variable_prefix) const {
  Command words = command;
  words.insert(words.end(), {"--name", name_});
  if (const std::string cluster =
          fs::exists(cluster_file_) ? read_all(open_file(cluster_file_)) : "";
      !trim(cluster).empty()) {
    words.push_back(fmt::format("--clusters={}", trim(cluster)));
  }
  // The user's variables, such as SQUEUE_STATES, would hide jobs.
  const Captured answer = capture_without({variable_prefix, "SLURM_CLUSTERS"}, words);
  if (!answer.status.is_success()) {
    throw SlurmUnreachable(
        fmt::format("{} {}: {}", command[0], answer.status.text(), trim(answer.err)));
  }
  return answer.out;
}

std::vector<QueuedJob> SlurmJobs::list() const {
  // Without --all, jobs in hidden partitions are left out.
  const std::string text =
      ask({"squeue", "--me", "--all", "--noheader", "--format", "%i|%P|%r"}, "SQUEUE_");
  std::vector<QueuedJob> jobs;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).empty() || line.starts_with("CLUSTER:")) {
      continue;
    }
    const auto fields = split(trim(line), '|');
    const std::string_view reason = fields.back() == "None" ? "" : fields.back();
    // With a list of partitions, the reason may hold for only one of them.
    const bool has_choice = fields.size() > 2 && fields[1].find(',') != std::string_view::npos;
    jobs.push_back({std::string(reason), !has_choice && mentions_any(reason, kPermanentReasons)});
  }
  return jobs;
}

void SlurmJobs::cancel() const { static_cast<void>(ask({"scancel"}, "SCANCEL_")); }

void require_slurm() {
  for (const char* program : {"sbatch", "squeue", "scancel"}) {
    if (!find_program(program)) {
      throw InputError(fmt::format(
          "--on slurm needs {} on the PATH. Run this on a login node, or use --on local", program));
    }
  }
}

}  // namespace agon::judge
