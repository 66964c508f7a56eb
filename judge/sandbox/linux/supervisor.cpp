#include "judge/platform/report.hpp"
#include "judge/sandbox/linux/advice.hpp"
#include "judge/sandbox/linux/bubblewrap.hpp"
#include "judge/sandbox/linux/process_tree.hpp"
#include "judge/sandbox/linux/seccomp.hpp"
#include "judge/sandbox/linux/supervisor.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <cstring>
#include <mutex>

namespace agon::judge {
namespace {

constexpr int kMaxInitWaitMs = 60'000;

}  // namespace

Supervisor::Supervisor(EventLoop& loop, const Launch& launch, std::array<Fd, 3> streams,
                       bool wants_template)
    : loop_(&loop),
      sandboxed_(launch.sandboxed),
      launch_(launch),
      streams_(std::move(streams)),
      template_(wants_template ? Template::take(launch) : nullptr) {
  start();
}

void Supervisor::start() {
  auto [ours, theirs] = socket_pair();
  control_fd_ = ours.get();
  control_ = open_stream(*loop_, std::move(ours));
  Fd their_folder_socket;
  std::tie(folder_socket_, their_folder_socket) = socket_pair();
  const int yes = 1;
  ::setsockopt(folder_socket_.get(), SOL_SOCKET, SO_PASSCRED, &yes, sizeof yes);
  std::vector given{theirs.get(), streams_[0].get(), streams_[1].get(), streams_[2].get(),
                    their_folder_socket.get()};
  if (template_) {
    template_->fork(given);
    return;
  }
  const Launch& launch = launch_.value();
  Pipe errors = make_pipe();
  const Fd nothing = open_file("/dev/null");
  given.insert(given.begin(), {nothing.get(), errors.write.get(), errors.write.get()});
  const Command command = supervised_command(launch);
  report::debug("starting " + shell_line(command));
  child_.emplace(
      *loop_, command, given,
      ChildOptions{.variables = launch.variables, .inherits_variables = !launch.sandboxed});
  setup_errors_ = std::move(errors.read);
}

// If the fault is not the template's own, this start meets it too, and explains it.
void Supervisor::start_without_template() {
  template_.reset();
  start();
  control_->read();
}

Supervisor::~Supervisor() {
  signal(SIGKILL);
  // Another thread's child may hold a copy of the socket for a moment, so closing is not enough.
  ::shutdown(control_fd_, SHUT_WR);
  if (pollfd closed{control_fd_, 0, 0};
      template_ && pid_ != 0 && ::poll(&closed, 1, kMaxInitWaitMs) > 0) {
    Template::put_back(std::move(template_));
  }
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
      case Kind::refused:
        Template::give_up();
        start_without_template();
        break;
      case Kind::failed: fail(std::generic_category().message(report.value));
    }
  } else if (control_->at_end() && pid_ != 0) {
    pid_ = sandboxed_ ? 0 : pid_;  // A sandbox dies with its init, and the pid is free again.
    throw HostError("something outside Agon ended an agent's supervisor");
  } else if (control_->at_end() && template_ && launch_) {
    start_without_template();
  } else if (control_->at_end()) {
    const std::string ending = !child_ ? "was ended" : child_->wait().text();
    const std::string said = read_all(setup_errors_);
    fail(said.empty() ? "the set-up " + ending : said);
  } else if (pid_ == 0 && ms_between(launched_, Clock::now()) > kMaxInitWaitMs) {
    if (child_) {
      child_->kill();
    }
    fail("it did not start within a minute");
  }
}

void Supervisor::on_started(const init::Report& report) {
  launch_.reset();
  streams_ = {};
  setup_errors_.close();
  while (pid_ == 0) {
    init::Envelope message;
    if (::recvmsg(folder_socket_.get(), &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) <= 0 ||
        (message.header.msg_flags & MSG_CTRUNC) != 0) {
      throw HostError("cannot measure an agent", EMFILE);
    }
    if (const auto folder = message.find<int>(SCM_RIGHTS)) {
      folders_.emplace_back(*folder);
    } else {
      pid_ = message.find<ucred>(SCM_CREDENTIALS).value_or(ucred()).pid;
    }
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
  throw HostError(sandboxed_ ? explain_sandbox_failure(cause, bubblewrap_path())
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
