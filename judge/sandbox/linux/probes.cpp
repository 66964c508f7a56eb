// The checks of `agon doctor`. Each runs a shell script in a sandbox, to see one protection work.
#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/linux/bubblewrap.hpp"
#include "judge/sandbox/linux/meter.hpp"
#include "judge/sandbox/process_channel.hpp"

#include <agon/protocol/limits.hpp>

#include <algorithm>
#include <thread>

namespace agon::judge {
namespace {

/// A shell script that runs in a bare sandbox.
class ProbeScript {
 public:
  explicit ProbeScript(const std::string& script)
      : channel_(start_program(loop_, launch_of(script),
                               {.memory_mb = Limits().memory_mb, .is_repeated = true})) {
    channel_->await_arrival();
    channel_->begin_turn("");
  }

  ProcessChannel& channel() { return *channel_; }

  /// What it prints until it hangs up or has printed `enough`.
  std::string read_output(std::string_view enough = "done\n") {
    constexpr double kMaxWaitMs = 20'000;
    std::string text;
    for (const Instant stop = after_ms(Clock::now(), kMaxWaitMs); Clock::now() < stop;
         loop_.wait_until(after_ms(Clock::now(), 5))) {
      const bool gone = channel_->hung_up();
      loop_.poll();
      text += channel_->read();
      if (gone || text.ends_with(enough)) {
        break;
      }
    }
    return text;
  }

 private:
  static Launch launch_of(const std::string& script) {
    Launch launch = bare_launch(/*sandboxed=*/true, /*cores=*/1);
    launch.command = {"/bin/sh", "-c", script};
    return launch;
  }

  EventLoop loop_;
  std::unique_ptr<ProcessChannel> channel_;
};

bool is_true_in_sandbox(const std::string& condition) {
  return ProbeScript(condition + " && echo done").read_output() == "done\n";
}

bool limits_processes() {
  const auto script =
      fmt::format("i=0; while [ $i -lt {} ]; do sleep 60 >&- & i=$((i+1)); echo; done; echo done",
                  2 * kMaxProcesses);
  const auto started = std::ranges::count(ProbeScript(script).read_output(), '\n');
  return started > kMaxProcesses / 2 && started <= kMaxProcesses;
}

bool pauses() {
  using namespace std::chrono_literals;
  ProbeScript probe("setsid sh -c 'echo done; while :; do :; done' & wait");
  const bool ran = probe.read_output() == "done\n";
  probe.channel().end_turn();
  std::this_thread::sleep_for(50ms);
  const double before = probe.channel().usage().cpu_ms;
  std::this_thread::sleep_for(100ms);
  return ran && probe.channel().usage().cpu_ms - before < 5;
}

bool measures_memory() {
  constexpr int kBytes = 8'000'000;
  ProbeScript probe(
      fmt::format("held=$(head -c {} /dev/zero | tr '\\0' x); echo done; read -r line", kBytes));
  probe.read_output();
  return probe.channel().usage().memory_bytes >= kBytes;
}

}  // namespace

std::vector<Probe> probe_protections() {
  try {
    ProbeScript("true").read_output();
  } catch (const HostError& error) {
    return {{"sandbox", false, true, error.what()}};
  }
  const bool counts = can_count_descendants();
  const bool waits = own_run_queue_times().ran_ms > 0;
  return {
      {"sandbox", true, true, bubblewrap_path().string() + " starts, with namespaces of its own"},
      {"network",
       is_true_in_sandbox("[ \"$(readlink /proc/self/ns/net)\" != " +
                          shell_quote(fs::read_symlink("/proc/self/ns/net")) + " ]"),
       true, "agents have a network of their own, with no way out"},
      {"files",
       is_true_in_sandbox(fmt::format(
           "[ ! -e {} ] && [ ! -e /etc/group ] && ! touch /usr/x && ! touch /x && touch /tmp/x",
           shell_quote(cache_folder()))),
       true,
       "your files are hidden, and only /tmp and /dev/shm can be written, beside an agent's "
       "private copy of its own folder"},
      {"system calls",
       is_true_in_sandbox("grep -q '^Seccomp:.2' /proc/self/status && ! renice -n 5 $$"), true,
       "the seccomp filter is in force"},
      {"processes", limits_processes(), true,
       fmt::format("at most {} processes and threads", kMaxProcesses)},
      {"memory", measures_memory(), true, "the judge can measure what an agent holds"},
      {"pausing", pauses(), true, "agents are stopped outside their turns"},
      {"templates", Template::is_possible(), false,
       Template::is_possible()
           ? "each match's sandbox is forked from one that is set up already"
           : "programs in a sandbox may not make namespaces, so matches start more slowly"},
      {"cpu time", counts, false,
       counts ? "all of an agent's processes are counted"
              : "perf counters are forbidden (kernel.perf_event_paranoid above 2), so a turn in "
                "which an agent starts a process is charged wall time"},
      {"waiting time", waits, false,
       waits ? "time spent waiting for a core is not charged"
             : "the kernel has no /proc/PID/schedstat, so a busy machine costs agents time: keep "
               "it idle"}};
}

}  // namespace agon::judge
