#include "judge/sandbox/meter.hpp"
#include "judge/sandbox/process_channel.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>

namespace agon::judge {

ProcessChannel::ProcessChannel(EventLoop& loop, const Launch& launch, Options options)
    : loop_(&loop), options_(options), kills_at_start_(out_of_memory_kills()) {
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  const std::array theirs{input.read.get(), output.write.get(), errors.write.get()};
  for (const int stream : theirs) {
    ::fchmod(stream, DEFFILEMODE);  // So that an agent run as another user can open /dev/stderr.
  }
  input_fd_ = input.write.get();
  input_ = open_stream(loop, std::move(input.write));
  (output_ = open_stream(loop, std::move(output.read)))->read();
  (errors_ = open_stream(loop, std::move(errors.read)))->read();
  supervisor_.emplace(loop, launch, theirs);
}

ProcessChannel::~ProcessChannel() = default;

bool ProcessChannel::arrived() {
  supervisor_->update();
  if (!meter_ && supervisor_->pid() != 0) {
    meter_ = std::make_unique<Meter>(*supervisor_, std::int64_t{options_.memory_mb} << 20U);
  }
  return meter_ != nullptr;
}

void ProcessChannel::await_arrival() {
  while (!arrived()) {
    loop_->wait_until(after_ms(Clock::now(), 50));
  }
}

void ProcessChannel::begin_turn(std::string_view bytes) {
  meter_->begin_turn();
  if (input_fd_ >= 0) {
    input_->write(bytes);
  }
  if (!std::exchange(started_, true)) {
    supervisor_->go();
  } else if (options_.pause) {
    supervisor_->resume();
  }
}

Usage ProcessChannel::usage() { return meter_->read(/*last=*/false); }

Usage ProcessChannel::end_turn() {
  if (options_.pause) {
    supervisor_->pause();
  }
  const Usage usage = meter_->read(/*last=*/true);
  if (options_.pause && meter_->has_waking_timer()) {
    has_defied_pause_ = true;
    supervisor_->kill();
  }
  return usage;
}

bool ProcessChannel::is_crowded() { return is_host_busy(); }

bool ProcessChannel::hung_up() {
  supervisor_->update();
  return has_defied_pause_ || exit_status() || output_->at_end() || input_->is_broken();
}

std::optional<std::string> ProcessChannel::ending() {
  if (has_defied_pause_) {
    return "was ended for setting a timer that sends SIGCONT, which would undo its pause,";
  }
  constexpr int kExitWaitMs = 500;
  constexpr int kShellSignalBase = 128;  // A shell exits with this plus its child's signal.
  supervisor_->update();
  hung_up_at_ = hung_up_at_.value_or(Clock::now());
  const ExitStatus status = exit_status().value_or(ExitStatus());
  if (status.signal == SIGKILL && out_of_memory_kills() > kills_at_start_) {
    throw HostError(
        "the machine ran out of memory, and the kernel ended an agent. Run less at once, or lower "
        "--memory-mb");
  }
  // There are two reasons to wait. A program's streams close just before it exits. And a batch
  // system ends a job by signalling all its processes in any order, so the signal should get time
  // to reach the judge before the agent is blamed.
  const int signal = status.signal != 0 ? status.signal : status.code - kShellSignalBase;
  const bool was_ended =
      signal == SIGTERM || signal == SIGKILL || signal == SIGINT || signal == SIGHUP;
  if ((!exit_status() || was_ended) && ms_between(*hung_up_at_, Clock::now()) < kExitWaitMs) {
    return std::nullopt;
  }
  return exit_status()
             ? status.text()
             : fmt::format("closed its standard {}", output_->at_end() ? "output" : "input");
}

std::string ProcessChannel::await_ending() {
  std::optional<std::string> known;
  while (!(known = ending())) {
    loop_->wait_until(after_ms(Clock::now(), 10));
  }
  return *known;
}

bool ProcessChannel::has_read_all() {
  int unread = 0;
  return is_flushed() &&
         (input_fd_ < 0 || (::ioctl(input_fd_, FIONREAD, &unread) == 0 && unread == 0));
}

bool ProcessChannel::close() {
  if (is_flushed() && std::exchange(input_fd_, -1) >= 0) {
    input_->end_output();
  }
  supervisor_->update();
  return exit_status().has_value();
}

}  // namespace agon::judge
