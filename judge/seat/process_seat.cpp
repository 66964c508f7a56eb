#include "judge/seat/process_seat.hpp"

#include <agon/protocol/errors.hpp>

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>

namespace agon {

ProcessSeat::ProcessSeat(EventLoop& loop, const Launch& launch, Options options)
    : options_(options) {
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  const std::array theirs{input.read.get(), output.write.get(), errors.write.get()};
  for (const int stream : theirs) {
    ::fchmod(stream, DEFFILEMODE);  // So that an agent run as another user can open /dev/stderr.
  }
  input_.emplace(loop, std::move(input.write));
  output_.emplace(loop, std::move(output.read));
  errors_.emplace(loop, std::move(errors.read));
  supervisor_.emplace(loop, launch, theirs);
}

bool ProcessSeat::arrived() {
  supervisor_->update();
  if (!meter_ && supervisor_->pid() != 0) {
    meter_.emplace(*supervisor_, std::int64_t{options_.memory_mb} << 20U);
  }
  return meter_.has_value();
}

void ProcessSeat::begin_turn(std::string_view bytes) {
  meter_->begin_turn();
  if (input_) {
    input_->write(bytes);
  }
  if (!std::exchange(started_, true)) {
    supervisor_->go();
  } else if (options_.pause) {
    supervisor_->signal(SIGCONT);
  }
}

Usage ProcessSeat::end_turn() {
  if (options_.pause) {
    supervisor_->signal(SIGSTOP);
  }
  return meter_->read(/*last=*/true);
}

bool ProcessSeat::hung_up() {
  supervisor_->update();
  return exit_status() || output_->at_end() || (input_ && input_->is_broken());
}

std::string ProcessSeat::describe_hang_up() {
  constexpr int kExitWaitMs = 500;  // A program's streams close just before it ends.
  if (!exit_status()) {
    supervisor_->update(kExitWaitMs);
  }
  const std::optional<int> status = exit_status();
  if (!status) {
    return output_->at_end() ? "closed its standard output" : "closed its standard input";
  }
  if (WIFSIGNALED(*status) && WTERMSIG(*status) == SIGKILL &&
      out_of_memory_kills() > kills_at_start_) {
    throw HostError(
        "the machine ran out of memory, and the kernel ended an agent. Run less at once, or lower "
        "--memory-mb");
  }
  // A batch system ends a job by signalling all its processes, in any order. If that is what
  // happened, this wait lets it reach the judge before the agent is blamed.
  const int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status) - 128;
  if (signal == SIGTERM || signal == SIGKILL || signal == SIGINT || signal == SIGHUP) {
    supervisor_->update(kExitWaitMs);
  }
  return describe_exit(*status);
}

bool ProcessSeat::has_read_all() {
  int unread = 0;
  return flush() && (!input_ || (::ioctl(input_->fd(), FIONREAD, &unread) == 0 && unread == 0));
}

bool ProcessSeat::close() {
  if (flush()) {
    input_.reset();
  }
  supervisor_->update();
  return exit_status().has_value();
}

}  // namespace agon
