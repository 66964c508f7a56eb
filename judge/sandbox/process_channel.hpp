// The channel to a child process, over its standard streams.
#pragma once

#include "judge/platform/channel.hpp"
#include "judge/sandbox/launch.hpp"
#include "judge/sandbox/supervisor.hpp"

namespace agon::judge {

class Meter;

class ProcessChannel final : public Channel {
 public:
  struct Options {
    int memory_mb = 0;  ///< Near this limit, memory is measured more exactly.
    bool pause = true;  ///< Stop the program outside its turns.
  };

  ProcessChannel(EventLoop& loop, const Launch& launch, Options options);
  ~ProcessChannel() override;

  bool arrived() override;
  void begin_turn(std::string_view bytes) override;
  Usage usage() override;
  Usage end_turn() override;
  bool is_flushed() override { return input_->is_flushed(); }
  std::string read() override { return output_->read(); }
  std::string read_errors() override { return errors_->read(); }
  bool hung_up() override;
  std::optional<std::string> ending() override;
  bool close() override;
  bool is_crowded() override;
  std::map<std::string, std::int64_t> system_limits() override { return supervisor_->limits(); }

  // These two wait on the loop, for callers that have no other program to attend to.
  void await_arrival();
  std::string await_ending();

  /// Whether the program has taken all that was sent from its input.
  bool has_read_all();
  [[nodiscard]] std::optional<ExitStatus> exit_status() const { return supervisor_->exit_status(); }

  [[nodiscard]] const std::vector<Fd>& folders() const { return supervisor_->folders(); }

 private:
  EventLoop* loop_;
  Options options_;
  std::int64_t kills_at_start_;
  int input_fd_ = -1;  ///< -1 once the input is closed.
  std::unique_ptr<Stream> input_;
  std::unique_ptr<Stream> output_;
  std::unique_ptr<Stream> errors_;
  std::optional<Supervisor> supervisor_;
  std::unique_ptr<Meter> meter_;
  bool started_ = false;
  bool has_defied_pause_ = false;
  std::optional<Instant> hung_up_at_;
};

}  // namespace agon::judge
