#include "judge/host/report.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/sandbox/seccomp.hpp"
#include "judge/sandbox/supervisor.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <cstring>

namespace agon {
namespace {

constexpr int kPatienceMs = 60'000;

std::vector<std::string> variables_of(const Launch& launch) {
  std::vector<std::string> variables;
  for (char** each = environ; !launch.sandboxed && *each != nullptr; ++each) {
    if (!launch.variables.contains(std::string(split(*each, '=').front()))) {
      variables.emplace_back(*each);
    }
  }
  for (const auto& [name, value] : launch.variables) {
    variables.push_back(cat(name, '=', value));
  }
  return variables;
}

}  // namespace

Supervisor::Supervisor(EventLoop& loop, const Launch& launch, std::array<int, 3> streams)
    : sandboxed_(launch.sandboxed) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw HostError("cannot make a socket", errno);
  }
  const Fd theirs(ends[1]);
  control_.emplace(loop, Fd(ends[0]));
  const int on = 1;
  ::setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on);
  Pipe errors = make_pipe();
  const Command command = supervised_command(launch);
  report::debug("starting " + shell_line(command));
  child_ = Child(command,
                 {open_file("/dev/null", O_RDONLY).get(), errors.write.get(), errors.write.get(),
                  theirs.get(), streams[0], streams[1], streams[2]},
                 variables_of(launch));
  setup_errors_ = std::move(errors.read);
}

Supervisor::~Supervisor() {
  signal(SIGKILL);
  // Another thread's child may hold a copy of the socket for a moment, so closing is not enough.
  ::shutdown(control_->fd(), SHUT_RDWR);
}

void Supervisor::update(int wait_ms) {
  pollfd watched{control_->fd(), POLLIN, 0};
  if (wait_ms > 0 ? ::poll(&watched, 1, wait_ms) > 0 : control_->has_news()) {
    while (receive()) {
    }
  }
  if (pid_ == 0 && ms_between(launched_, Clock::now()) > kPatienceMs) {
    child_.kill();
    fail("it did not start within a minute");
  }
}

bool Supervisor::receive() {
  init::Report report{};
  iovec body{&report, sizeof report};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> sender{};
  msghdr message{.msg_iov = &body,
                 .msg_iovlen = 1,
                 .msg_control = sender.data(),
                 .msg_controllen = sender.size()};
  const ssize_t size = ::recvmsg(control_->fd(), &message, MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
    return false;
  }
  if (size != sizeof report) {
    if (pid_ != 0) {
      pid_ = sandboxed_ ? 0 : pid_;  // A sandbox dies with its init, and the pid is free again.
      throw HostError("something outside Agon ended an agent's supervisor");
    }
    const std::string ending = describe_exit(child_.wait());
    const std::string said = read_all(setup_errors_);
    fail(said.empty() ? "the set-up " + ending : said);
  }
  switch (report.kind) {
    case init::Report::Kind::started: {
      ucred credentials{};
      std::memcpy(&credentials, CMSG_DATA(reinterpret_cast<cmsghdr*>(sender.data())),
                  sizeof credentials);
      pid_ = credentials.pid;
      setup_errors_.close();
      break;
    }
    case init::Report::Kind::exited: exit_status_ = report.value; break;
    case init::Report::Kind::last_pid: last_pid_ = report.value; break;
    case init::Report::Kind::failed: fail(std::generic_category().message(report.value));
  }
  return true;
}

void Supervisor::fail(const std::string& cause) const {
  throw HostError(sandboxed_ ? explain_sandbox_failure(cause)
                             : cat("cannot start an agent: ", trim(cause)));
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
  for (const Instant asked = Clock::now(); !last_pid_; update(kPatienceMs)) {
    if (ms_between(asked, Clock::now()) > kPatienceMs) {
      throw HostError("an agent's supervisor does not answer");
    }
  }
  return *last_pid_ < 0 ? std::nullopt : last_pid_;
}

}  // namespace agon
