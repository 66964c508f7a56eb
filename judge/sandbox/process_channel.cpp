#include "judge/sandbox/process_channel.hpp"

namespace agon::judge {

ProcessChannel::ProcessChannel(EventLoop& loop) : loop_(&loop) {
  Pipe input = make_pipe(JudgesEnd::write);
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  input_fd_ = input.write.get();
  input_ = open_stream(loop, std::move(input.write));
  (output_ = open_stream(loop, std::move(output.read)))->read();
  (errors_ = open_stream(loop, std::move(errors.read)))->read();
  streams_ = {std::move(input.read), std::move(output.write), std::move(errors.write)};
}

void ProcessChannel::await_arrival() {
  while (!arrived()) {
    loop_->wait_until(after_ms(Clock::now(), 50));
  }
}

void ProcessChannel::begin_turn(std::string_view bytes) {
  if (input_fd_ >= 0) {
    input_->write(bytes);
  }
}

std::optional<Channel::Ending> ProcessChannel::ending() {
  constexpr int kExitWaitMs = 500;
  const std::optional<ExitStatus> status = exit_status();
  hung_up_at_ = hung_up_at_.value_or(Clock::now());
  // There are two reasons to wait. A program's streams close just before it exits. And a batch
  // system ends a job by signalling all its processes in any order, so the signal should get time
  // to reach the judge before the agent is blamed.
  if ((!status || status->was_ended_from_outside()) &&
      ms_between(*hung_up_at_, Clock::now()) < kExitWaitMs) {
    return std::nullopt;
  }
  if (status) {
    return Ending{status->text(), status->is_success()};
  }
  return Ending{fmt::format("closed its standard {}", output_->at_end() ? "output" : "input"),
                /*is_clean=*/true};
}

std::string ProcessChannel::await_ending() {
  std::optional<Ending> known;
  while (!(known = ending())) {
    loop_->wait_until(after_ms(Clock::now(), 10));
  }
  return known->text;
}

bool ProcessChannel::close() {
  if (is_flushed() && std::exchange(input_fd_, -1) >= 0) {
    input_->end_output();
  }
  return exit_status().has_value();
}

}  // namespace agon::judge
