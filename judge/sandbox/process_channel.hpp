// The channel to a child process, over its standard streams. linux/ and none/ each complete it.
#pragma once

#include "judge/platform/channel.hpp"
#include "judge/sandbox/launch.hpp"

#include <array>

namespace agon::judge {

struct ProgramOptions {
  int memory_mb = 0;         ///< Near this limit, memory is measured more exactly.
  bool pause = true;         ///< Stop the program outside its turns.
  bool is_timed = true;      ///< Otherwise only its memory is measured.
  bool is_repeated = false;  ///< It may be started many times, so it is worth a template.
};

/// The program runs only from the first begin_turn() on. The destructor ends all its processes.
class ProcessChannel : public Channel {
 public:
  explicit ProcessChannel(EventLoop& loop);

  void begin_turn(std::string_view bytes) override;
  bool is_flushed() override { return input_->is_flushed(); }
  std::string read() override { return output_->read(); }
  std::string read_errors() override { return errors_->read(); }
  bool hung_up() override { return exit_status() || output_->at_end() || input_->is_broken(); }
  std::optional<Ending> ending() override;
  bool close() override;

  // These two wait on the loop, for callers that have no other program to attend to.
  void await_arrival();
  std::string await_ending();

  /// Whether the program has taken all that was sent from its input.
  bool has_read_all() { return is_flushed() && (input_fd_ < 0 || !has_unread_input(input_fd_)); }
  /// How its first process ended, once it has. Throws HostError if the host was the cause.
  virtual std::optional<ExitStatus> exit_status() = 0;
  /// Opens the copies that the launch's writable mounts made, in its order. They outlast the
  /// program, and can be reached by their paths while they are open.
  virtual std::vector<std::pair<Fd, fs::path>> open_folders() { return {}; }

 protected:
  /// Whether bytes are waiting in this pipe to its input.
  virtual bool has_unread_input(int /*descriptor*/) { return false; }

  EventLoop* loop_;
  /// The program's standard input, output and error, until it is started with them.
  std::array<Fd, 3> streams_;

 private:
  int input_fd_ = -1;  ///< -1 once the input is closed.
  std::unique_ptr<Stream> input_;
  std::unique_ptr<Stream> output_;
  std::unique_ptr<Stream> errors_;
  std::optional<Instant> hung_up_at_;
};

std::unique_ptr<ProcessChannel> start_program(EventLoop& loop, const Launch& launch,
                                              ProgramOptions options);

}  // namespace agon::judge
