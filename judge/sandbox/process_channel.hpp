// The channel to a child process, over its standard streams.
#pragma once

#include "judge/sandbox/running_program.hpp"

namespace agon::judge {

class ProcessChannel final : public Channel {
 public:
  ProcessChannel(EventLoop& loop, const Launch& launch, ProgramOptions options);

  bool arrived() override { return program_->arrived(); }
  void begin_turn(std::string_view bytes) override;
  Usage usage() override { return program_->usage(); }
  Usage end_turn() override { return program_->end_turn(); }
  void set_quick(std::optional<int> core) override { program_->set_quick(core); }
  bool is_flushed() override { return input_->is_flushed(); }
  std::string read() override { return output_->read(); }
  std::string read_errors() override { return errors_->read(); }
  bool hung_up() override;
  std::optional<Ending> ending() override;
  bool close() override;
  bool is_machine_busy() override { return program_->is_machine_busy(); }
  std::map<std::string, std::int64_t> system_limits() override { return program_->system_limits(); }

  // These two wait on the loop, for callers that have no other program to attend to.
  void await_arrival();
  std::string await_ending();

  /// Whether the program has taken all that was sent from its input.
  bool has_read_all();
  RunningProgram& program() { return *program_; }

 private:
  EventLoop* loop_;
  int input_fd_ = -1;  ///< -1 once the input is closed.
  std::unique_ptr<Stream> input_;
  std::unique_ptr<Stream> output_;
  std::unique_ptr<Stream> errors_;
  std::unique_ptr<RunningProgram> program_;
  std::optional<Instant> hung_up_at_;
};

}  // namespace agon::judge
