#include "judge/platform/report.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/linux/bubblewrap.hpp"
#include "judge/sandbox/linux/process_tree.hpp"
#include "judge/sandbox/linux/seccomp.hpp"
#include "judge/sandbox/linux/supervisor.hpp"

#include <sys/socket.h>

#include <csignal>
#include <cstring>
#include <mutex>

namespace agon::judge {
namespace {

constexpr int kMaxInitWaitMs = 60'000;

std::pair<Fd, Fd> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw HostError("cannot make a socket", errno);
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace

Supervisor::Supervisor(EventLoop& loop, const Launch& launch, std::array<int, 3> streams)
    : loop_(&loop), sandboxed_(launch.sandboxed) {
  auto [ours, theirs] = socket_pair();
  control_fd_ = ours.get();
  control_ = open_stream(loop, std::move(ours));
  Fd their_folder_socket;
  std::tie(folder_socket_, their_folder_socket) = socket_pair();
  Pipe errors = make_pipe();
  const Command command = supervised_command(launch);
  report::debug("starting " + shell_line(command));
  child_.emplace(
      loop, command,
      std::vector{open_file("/dev/null").get(), errors.write.get(), errors.write.get(),
                  theirs.get(), streams[0], streams[1], streams[2], their_folder_socket.get()},
      ChildOptions{.variables = launch.variables, .inherits_variables = !launch.sandboxed});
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
      case Kind::started: on_started(report); break;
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

void Supervisor::on_started(const init::Report& report) {
  // Nothing of the agent has run yet, so the processes are one chain that ends in it.
  pid_ = last_descendant(child_->pid());
  setup_errors_.close();
  for (init::FolderMessage message;
       ::recvmsg(folder_socket_.get(), &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) > 0;) {
    if ((message.header.msg_flags & MSG_CTRUNC) != 0) {
      throw HostError("cannot measure an agent", EMFILE);
    }
    int folder = -1;
    std::memcpy(&folder, &message.control.at(CMSG_LEN(0)), sizeof folder);
    folders_.emplace_back(folder);
  }
  folder_socket_.close();
  for (std::size_t i = 0; sandboxed_ && i < report.limits.size(); ++i) {
    const init::ResourceLimit& wanted = init::kResourceLimits.at(i);
    const rlim_t value = report.limits.at(i);
    if (value != RLIM_INFINITY) {
      limits_[wanted.name] = static_cast<std::int64_t>(value);
    }
    static std::once_flag warned;
    if (value != RLIM_INFINITY && wanted.value == RLIM_INFINITY) {
      std::call_once(
          warned, report::warning,
          fmt::format(
              "agents inherit a hard limit that Agon cannot raise: {} is {}. See `ulimit -aH`",
              wanted.name, value));
    }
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

// A lone process cannot leave its group, so the judge signals it directly, which is quick. Any
// other process may have left the group, and only init can reach it.
void Supervisor::pause() {
  signal(SIGSTOP);
  has_children_ = sandboxed_ && (has_children_ || newest_pid() != kFirstAgentPid);
  if (has_children_) {
    order(init::Order::pause);
  }
}

void Supervisor::resume() {
  signal(SIGCONT);
  if (has_children_) {
    order(init::Order::resume);
  }
}

void Supervisor::kill() {
  signal(SIGKILL);
  order(init::Order::kill);
}

void Supervisor::order(init::Order order) {
  ::send(control_fd_, &order, 1, MSG_NOSIGNAL);
  if (order == init::Order::resume) {
    return;
  }
  last_pid_.reset();
  const auto answered = [this] {
    update();
    return last_pid_.has_value();
  };
  if (!loop_->run_until(answered, after_ms(Clock::now(), kMaxInitWaitMs))) {
    throw HostError("an agent's supervisor does not answer");
  }
}

std::optional<int> Supervisor::newest_pid() {
  if (!sandboxed_) {
    return std::nullopt;
  }
  // A new process or thread in the sandbox takes one of the host's pids too. Usually none was
  // taken, and then there is no need to ask init.
  if (const int host = host_last_pid(); host <= 0 || host != std::exchange(host_last_pid_, host)) {
    order(init::Order::ask);
  }
  return last_pid_ < 0 ? std::nullopt : last_pid_;
}

}  // namespace agon::judge
