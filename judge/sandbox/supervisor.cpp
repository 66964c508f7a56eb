#include "judge/platform/report.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/process_tree.hpp"
#include "judge/sandbox/seccomp.hpp"
#include "judge/sandbox/supervisor.hpp"

#include <sys/socket.h>

#include <csignal>
#include <cstring>

namespace agon::judge {
namespace {

constexpr int kMaxInitWaitMs = 60'000;

}  // namespace

Supervisor::Supervisor(EventLoop& loop, const Launch& launch, std::array<int, 3> streams)
    : loop_(&loop), sandboxed_(launch.sandboxed) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw HostError("cannot make a socket", errno);
  }
  const Fd theirs(ends[1]);
  control_ = open_stream(loop, Fd(control_fd_ = ends[0]));
  Pipe errors = make_pipe();
  const Command command = supervised_command(launch);
  report::debug("starting " + shell_line(command));
  child_.emplace(loop, command,
                 std::vector{open_file("/dev/null").get(), errors.write.get(), errors.write.get(),
                             theirs.get(), streams[0], streams[1], streams[2]},
                 launch.variables, /*inherit=*/!launch.sandboxed);
  setup_errors_ = std::move(errors.read);
}

Supervisor::~Supervisor() {
  signal(SIGKILL);
  // Another thread's child may hold a copy of the socket for a moment, so closing is not enough.
  ::shutdown(control_fd_, SHUT_RDWR);
}

void Supervisor::update() {
  using Kind = init::Report::Kind;
  if (const std::string bytes = control_->read(); bytes.size() == sizeof(init::Report)) {
    init::Report report{};
    std::memcpy(&report, bytes.data(), sizeof report);
    switch (report.kind) {
      case Kind::started:
        // Nothing of the agent has run yet, so the processes are one chain that ends in it.
        pid_ = last_descendant(child_->pid());
        setup_errors_.close();
        break;
      case Kind::exited: exit_status_ = ExitStatus::from_wait_status(report.value); break;
      case Kind::last_pid: last_pid_ = report.value; break;
      case Kind::failed: fail(std::generic_category().message(report.value));
    }
  } else if (control_->at_end() && pid_ != 0) {
    pid_ = sandboxed_ ? 0 : pid_;  // A sandbox dies with its init, and the pid is free again.
    throw HostError("something outside Agon ended an agent's supervisor");
  } else if (control_->at_end()) {
    const std::string ending = child_->wait().text();
    const std::string said = read_all(setup_errors_);
    fail(said.empty() ? "the set-up " + ending : said);
  } else if (pid_ == 0 && ms_between(launched_, Clock::now()) > kMaxInitWaitMs) {
    child_->kill();
    fail("it did not start within a minute");
  }
}

void Supervisor::fail(const std::string& cause) const {
  throw HostError(sandboxed_ ? explain_sandbox_failure(cause)
                             : fmt::format("cannot start an agent: {}", trim(cause)));
}

void Supervisor::go() { control_->write(sandboxed_ ? '!' + seccomp_filter() : "!"); }

void Supervisor::signal(int number) const {
  if (pid_ != 0) {
    ::kill(-pid_, number);
  }
}

std::optional<int> Supervisor::birth_mark() {
  if (!sandboxed_) {
    return std::nullopt;
  }
  last_pid_.reset();
  control_->write("?");
  const auto answered = [this] {
    update();
    return last_pid_.has_value();
  };
  if (!loop_->run_until(answered, after_ms(Clock::now(), kMaxInitWaitMs))) {
    throw HostError("an agent's supervisor does not answer");
  }
  return *last_pid_ < 0 ? std::nullopt : last_pid_;
}

}  // namespace agon::judge
