// For systems that have no sandbox. A program runs freely, and only the wall clock times it.
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/process_channel.hpp"

namespace agon::judge {
namespace {

class UnconfinedProgram final : public ProcessChannel {
 public:
  UnconfinedProgram(EventLoop& loop, Launch launch)
      : ProcessChannel(loop), launch_(std::move(launch)) {}

  ~UnconfinedProgram() override {
    if (child_) {
      child_->kill();
    }
  }

  bool arrived() override { return true; }

  void begin_turn(std::string_view bytes) override {
    ProcessChannel::begin_turn(bytes);
    if (!streams_[0]) {
      return;
    }
    const std::array<Fd, 3> streams = std::move(streams_);
    try {
      child_.emplace(*loop_, launch_.command,
                     std::vector{streams[0].get(), streams[1].get(), streams[2].get()},
                     ChildOptions{.variables = launch_.variables, .folder = launch_.folder});
    } catch (const InputError& error) {
      // As with a shell, a command that cannot start is the program's own fault.
      constexpr int kNotFound = 127;
      write_all(streams[2], cat(error.what(), '\n'), "a pipe");
      refusal_ = ExitStatus{.code = kNotFound};
    }
  }

  std::optional<ExitStatus> exit_status() override { return child_ ? child_->status() : refusal_; }

 private:
  Launch launch_;
  std::optional<Child> child_;
  std::optional<ExitStatus> refusal_;
};

}  // namespace

std::unique_ptr<ProcessChannel> start_program(EventLoop& loop, const Launch& launch,
                                              ProgramOptions /*options*/) {
  if (launch.sandboxed) {
    throw HostError(
        "this needs the sandbox, which only Linux has. Go on with a folder on the system that "
        "began it. To replay a game of your own, give its folder with --game");
  }
  return std::make_unique<UnconfinedProgram>(loop, launch);
}

void add_sandbox_basics(Launch& /*launch*/) {}

bool has_sandbox() { return false; }
const char* process_timing() { return "wall"; }
bool is_system_path(const fs::path& /*path*/) { return false; }
DiskUse disk_use(const Fd& /*folder*/) { return {}; }

std::vector<Probe> probe_protections() {
  return {{"sandbox", false, true,
           "only Linux has the sandbox. Here agents run with all your rights and no memory limit, "
           "and their time is wall time"}};
}

}  // namespace agon::judge
