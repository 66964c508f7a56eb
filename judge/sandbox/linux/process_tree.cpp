#include "judge/platform/files.hpp"
#include "judge/sandbox/linux/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxOpenThreads = 4;

/// A process may end at any moment, and that is no error. Running out of descriptors is.
Fd open_proc(const std::string& path, int flags = 0) {
  Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | flags));
  if (!file && is_exhaustion(errno)) {
    throw HostError("cannot measure an agent", errno);
  }
  return file;
}

std::string read_proc(const std::string& path) { return read_all(open_proc(path)); }

std::string task_path(pid_t process, pid_t thread, const char* file) {
  return "/proc/" + std::to_string(process) + "/task/" + std::to_string(thread) + '/' + file;
}

/// The number after `label`, or -1.
std::int64_t number_after(const std::string& text, std::string_view label, int base = 10) {
  const std::size_t at = text.find(label);
  return at == std::string::npos
             ? -1
             : static_cast<std::int64_t>(std::strtoull(&text[at + label.size()], nullptr, base));
}

std::int64_t sum_of_kilobytes(const std::string& text,
                              std::initializer_list<std::string_view> labels) {
  std::int64_t bytes = 0;
  for (const std::string_view label : labels) {
    bytes += std::max<std::int64_t>(number_after(text, label), 0) * 1024;
  }
  return bytes;
}

std::optional<RunQueueTimes> read_times(const Fd& file) {
  std::array<char, 96> text{};
  if (::pread(file.get(), text.data(), text.size() - 1, 0) <= 0) {
    return std::nullopt;
  }
  char* rest = nullptr;
  const auto ran = static_cast<double>(std::strtoll(text.data(), &rest, 10));
  return RunQueueTimes{ran / 1e6, static_cast<double>(std::strtoll(rest, nullptr, 10)) / 1e6};
}

std::vector<pid_t> threads_of(pid_t pid) {
  std::vector<pid_t> threads;
  const Fd folder = open_proc("/proc/" + std::to_string(pid) + "/task", O_DIRECTORY);
  alignas(dirent64) std::array<char, 8192> entries;  // NOLINT(*-member-init): the kernel fills it
  for (ssize_t size = 0;
       (size = ::syscall(SYS_getdents64, folder.get(), entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      if (const auto thread = parse_number<pid_t>(entry->d_name)) {
        threads.push_back(*thread);
      }
      at += entry->d_reclen;
    }
  }
  return threads;
}

std::vector<pid_t> children_of(pid_t process, pid_t thread) {
  std::vector<pid_t> children;
  const std::string text = read_proc(task_path(process, thread, "children"));
  for (const std::string_view word : split(text, ' ')) {
    if (const auto child = parse_number<pid_t>(word)) {
      children.push_back(*child);
    }
  }
  return children;
}

/// "R" if it runs or waits for a core, "D" if it waits for a disk.
char state_of(pid_t process, pid_t thread) {
  const std::string text = read_proc(task_path(process, thread, "stat"));
  const std::size_t name_end = text.rfind(')');
  return name_end != std::string::npos && name_end + 2 < text.size() ? text[name_end + 2] : '?';
}

/// The page faults of the children that a process has waited for. Every child makes some.
std::int64_t faults_of_reaped(pid_t process) {
  constexpr std::size_t kField = 9;
  const std::string text = read_proc(task_path(process, process, "stat"));
  const auto fields = split(std::string_view(text).substr(text.rfind(')') + 1), ' ');
  return fields.size() > kField ? parse_number<std::int64_t>(fields[kField]).value_or(0) : 0;
}

}  // namespace

RunQueueTimes own_run_queue_times() {
  thread_local const Fd file = open_proc("/proc/thread-self/schedstat");
  return read_times(file).value_or(RunQueueTimes{});
}

std::int64_t out_of_memory_kills() {
  return number_after(read_proc("/proc/vmstat"), "\noom_kill ");
}

int host_last_pid() {
  static const Fd file = open_proc("/proc/sys/kernel/ns_last_pid");
  std::array<char, 16> text{};
  return ::pread(file.get(), text.data(), text.size() - 1, 0) > 0
             ? static_cast<int>(std::strtol(text.data(), nullptr, 10))
             : 0;
}

int host_runnable_threads() {
  static const Fd file = open_proc("/proc/loadavg");
  std::array<char, 96> text{};
  const bool is_read = ::pread(file.get(), text.data(), text.size() - 1, 0) > 0;
  // The line is as in "0.50 0.40 0.30 2/180 4321".
  const auto words = split(text.data(), ' ');
  return is_read && words.size() > 3 ? parse_number<int>(split(words[3], '/')[0]).value_or(INT_MAX)
                                     : INT_MAX;
}

bool is_host_busy() {
  constexpr int kSamples = 9;
  int busy = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    // One of the running processes is the judge.
    busy += number_after(read_proc("/proc/stat"), "\nprocs_running ") > 1 ? 1 : 0;
  }
  return busy > kSamples / 2;
}

ProcessTree::ProcessTree(pid_t first, bool tracks_reaped)
    : first_(first),
      init_(static_cast<pid_t>(
          number_after(read_proc(task_path(first, first, "status")), "\nPPid:"))),
      tracks_reaped_(tracks_reaped),
      init_statistics_(open_proc(task_path(init_, init_, "schedstat"))) {
  scan();
  if (processes_.empty()) {
    throw HostError(
        "cannot follow an agent's processes: this kernel has no /proc/PID/task/TID/children");
  }
}

void ProcessTree::visit(pid_t pid, std::map<pid_t, Process>& processes,
                        std::map<pid_t, Thread>& threads) {
  Process process;
  if (const auto known = processes_.extract(pid)) {
    process = std::move(known.mapped());
  } else if (processes.contains(pid) || ::clock_getcpuclockid(pid, &process.clock) != 0) {
    return;
  } else {
    ++process_changes_;
  }
  reaped_faults_ += tracks_reaped_ ? faults_of_reaped(pid) : 0;
  process.live_thread = 0;
  process.bytes = process.page_tables = 0;
  std::vector<pid_t> children;
  for (const pid_t id : threads_of(pid)) {
    if (auto known = threads_.extract(id)) {
      threads.insert(std::move(known));
    } else {
      Thread thread{.process = pid, .sampled = scanned_, .waiting_since = scanned_};
      if (threads.size() + threads_.size() < kMaxOpenThreads) {
        thread.statistics = open_proc(task_path(pid, id, "schedstat"));
      }
      threads.emplace(id, std::move(thread));
      ++thread_changes_;
    }
    if (process.live_thread == 0) {
      const std::string status = read_proc(task_path(pid, id, "status"));
      process.page_tables = sum_of_kilobytes(status, {"\nVmPTE:"});
      process.bytes = sum_of_kilobytes(status, {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"});
      process.live_thread = process.page_tables > 0 ? id : 0;
      ignores_children_ |= (number_after(status, "\nSigIgn:", 16) & 1 << (SIGCHLD - 1)) != 0 &&
                           process.live_thread != 0;
    }
    std::ranges::copy(children_of(pid, id), std::back_inserter(children));
  }
  processes.emplace(pid, std::move(process));
  for (const pid_t child : children) {
    visit(child, processes, threads);
  }
}

void ProcessTree::scan() {
  const Instant now = Clock::now();
  std::map<pid_t, Process> processes;
  std::map<pid_t, Thread> threads;
  reaped_faults_ = 0;
  ignores_children_ = false;
  for (const pid_t child : children_of(init_, init_)) {
    visit(child, processes, threads);
  }
  // The lists of children can skip a process that is changing parents.
  for (auto missed = processes_.begin(); missed != processes_.end(); missed = processes_.begin()) {
    if (timespec time{}; ::clock_gettime(missed->second.clock, &time) == 0) {
      visit(missed->first, processes, threads);
    } else {
      ended_cpu_ms_ += missed->second.cpu_ms;
      ++process_changes_;
      processes_.erase(missed);
    }
  }
  for (const auto& [id, gone] : threads_) {
    const double waited = gone.seen.waited_ms - gone.waited_before_ms;
    ended_waits_.total_ms += waited;
    lost_waits_start_ = std::min(lost_waits_start_, gone.waiting_since);
    ++thread_changes_;
    ended_waits_.longest_ms = std::max(ended_waits_.longest_ms, waited);
  }
  processes_ = std::move(processes);
  threads_ = std::move(threads);
  scanned_ = now;
}

std::vector<pid_t> ProcessTree::threads() const {
  return list_of(threads_, [](const auto& thread) { return thread.first; });
}

double ProcessTree::cpu_ms() {
  double total = ended_cpu_ms_;
  for (auto& [pid, process] : processes_) {
    if (timespec time{}; ::clock_gettime(process.clock, &time) == 0) {
      process.cpu_ms =
          static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    }
    total += process.cpu_ms;
  }
  return total;
}

bool ProcessTree::has_waking_timer() {
  static const std::string line = fmt::format("\nsignal: {}/", SIGCONT);
  for (auto& [pid, process] : processes_) {
    Fd file =
        process.timers ? std::move(process.timers) : open_proc(fmt::format("/proc/{}/timers", pid));
    char first = 0;
    const bool found = ::pread(file.get(), &first, 1, 0) > 0 &&
                       ::lseek(file.get(), 0, SEEK_SET) == 0 &&
                       read_all(file).find(line) != std::string::npos;
    if (pid == first_) {
      process.timers = std::move(file);
    }
    if (found) {
      return true;
    }
  }
  return false;
}

double ProcessTree::init_waited_ms() const {
  return read_times(init_statistics_).value_or(RunQueueTimes{}).waited_ms;
}

void ProcessTree::sample(pid_t id, Thread& thread, Instant now) {
  const auto times = thread.statistics
                         ? read_times(thread.statistics)
                         : read_times(open_proc(task_path(thread.process, id, "schedstat")));
  if (times) {
    if (times->ran_ms > thread.seen.ran_ms) {
      thread.waiting_since = thread.sampled;
    }
    thread.seen = *times;
  }
  thread.sampled = now;
}

void ProcessTree::restart_waits() {
  const Instant now = Clock::now();
  ended_waits_ = {};
  for (auto& [id, thread] : threads_) {
    sample(id, thread, now);
    thread.waited_before_ms = thread.seen.waited_ms;
    thread.waiting_since = now;
  }
}

Waits ProcessTree::waits(bool with_pending) {
  const Instant now = Clock::now();
  Waits waits = ended_waits_;
  for (auto& [id, thread] : threads_) {
    // The state is read first: a thread that is asleep by then has had all its waits counted.
    const char state = with_pending ? state_of(thread.process, id) : '?';
    const bool runnable = state == 'R';
    waits.on_disk = waits.on_disk || state == 'D';
    waits.runnable += runnable ? 1 : 0;
    sample(id, thread, now);
    if (with_pending && !runnable) {
      thread.waiting_since = now;
    }
    const double waited = thread.seen.waited_ms - thread.waited_before_ms;
    const double pending = runnable ? ms_between(thread.waiting_since, now) : 0;
    waits.total_ms += waited;
    waits.pending_ms += pending;
    waits.longest_ms = std::max(waits.longest_ms, waited + pending);
  }
  return waits;
}

std::int64_t ProcessTree::memory_bytes(std::int64_t limit) {
  std::int64_t resident = 0;
  for (const auto& [pid, process] : processes_) {
    resident += process.bytes + process.page_tables;
  }
  if (resident <= limit || processes_.size() == 1) {
    return resident;
  }
  std::int64_t proportional = 0;
  for (const auto& [pid, process] : processes_) {
    const Fd file = open_proc(task_path(pid, process.live_thread, "smaps_rollup"));
    const bool forbidden = !file && errno == EACCES;
    proportional += process.page_tables +
                    (forbidden ? process.bytes
                               : sum_of_kilobytes(read_all(file),
                                                  {"\nPss_Anon:", "\nPss_Shmem:", "\nSwapPss:"}));
  }
  return proportional;
}

}  // namespace agon::judge
