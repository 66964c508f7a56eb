#include "judge/platform/locations.hpp"
#include "judge/sandbox/linux/meter.hpp"
#include "judge/sandbox/process_channel.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>

namespace agon::judge {
namespace {

/// An agent that runs as another user must be able to open /dev/stderr.
std::array<Fd, 3> shared_with_all(std::array<Fd, 3> streams) {
  for (const Fd& stream : streams) {
    ::fchmod(stream.get(), DEFFILEMODE);
  }
  return streams;
}

/// A program under agon-init, in a sandbox or outside one.
class SupervisedProgram final : public ProcessChannel {
 public:
  SupervisedProgram(EventLoop& loop, const Launch& launch, ProgramOptions options)
      : ProcessChannel(loop),
        options_(options),
        supervisor_(loop, launch, shared_with_all(std::move(streams_)), options.is_repeated) {}

  bool arrived() override {
    supervisor_.update();
    if (!meter_ && supervisor_.pid() != 0) {
      meter_ = std::make_unique<Meter>(supervisor_, std::int64_t{options_.memory_mb} << 20U);
    }
    return meter_ != nullptr;
  }

  void begin_turn(std::string_view bytes) override {
    is_in_turn_ = true;
    if (options_.is_timed) {
      meter_->begin_turn();
    }
    ProcessChannel::begin_turn(bytes);
    if (!std::exchange(started_, true)) {
      supervisor_.go();
    } else if (std::exchange(is_paused_, false)) {
      supervisor_.resume();
    }
  }

  Usage usage() override { return meter_->read(/*last=*/false); }

  Usage end_turn() override {
    is_in_turn_ = false;
    const bool may_run_on =
        is_quick_ && !supervisor_.has_children() && !meter_->works_between_turns();
    if (const auto usage = may_run_on ? meter_->end_turn_unmeasured() : std::nullopt) {
      return *usage;
    }
    pause();
    const Usage usage = meter_->read(/*last=*/true);
    forbid_waking_timer();
    return usage;
  }

  void set_quick(std::optional<int> core) override {
    is_quick_ = core.has_value();
    for (const pid_t thread : meter_->threads()) {
      bind_to_core(thread, core);
    }
    if (!is_quick_ && !is_in_turn_ && !is_paused_) {
      pause();
      forbid_waking_timer();
    }
  }

  std::optional<ExitStatus> exit_status() override {
    supervisor_.update();
    return supervisor_.exit_status();
  }

  bool hung_up() override { return ProcessChannel::hung_up() || has_set_waking_timer_; }

  std::optional<Ending> ending() override {
    if (has_set_waking_timer_) {
      return Ending{
          "was ended for setting a timer that sends SIGCONT, which would undo its pause,"};
    }
    std::optional<Ending> known = ProcessChannel::ending();
    if (supervisor_.exit_status().value_or(ExitStatus()).signal == SIGKILL &&
        out_of_memory_kills() > kills_at_start_) {
      throw HostError(
          "the machine ran out of memory, and the kernel ended an agent. Run less at once, or "
          "lower --memory-mb");
    }
    return known;
  }

  bool is_machine_busy() override { return is_host_busy(); }
  std::map<std::string, std::int64_t> system_limits() override { return supervisor_.limits(); }

  std::vector<std::pair<Fd, fs::path>> open_folders() override {
    const auto path_of = [](const Fd& folder) {
      return fmt::format("/proc/self/fd/{}/", folder.get());
    };
    std::vector<std::pair<Fd, fs::path>> folders;
    for (const Fd& folder : supervisor_.folders()) {
      Fd copy = open_file(path_of(folder));
      const fs::path path = path_of(copy);
      folders.emplace_back(std::move(copy), path);
    }
    return folders;
  }

 protected:
  bool has_unread_input(int descriptor) override {
    int unread = 0;
    return ::ioctl(descriptor, FIONREAD, &unread) != 0 || unread > 0;
  }

 private:
  void pause() {
    if (options_.pause) {
      supervisor_.pause();
      is_paused_ = true;
    }
  }

  void forbid_waking_timer() {
    if (options_.pause && meter_->has_waking_timer()) {
      has_set_waking_timer_ = true;
      supervisor_.kill();
    }
  }

  ProgramOptions options_;
  std::int64_t kills_at_start_ = out_of_memory_kills();
  Supervisor supervisor_;
  std::unique_ptr<Meter> meter_;
  bool started_ = false;
  bool is_in_turn_ = false;
  bool is_paused_ = false;
  bool is_quick_ = false;
  bool has_set_waking_timer_ = false;
};

}  // namespace

std::unique_ptr<ProcessChannel> start_program(EventLoop& loop, const Launch& launch,
                                              ProgramOptions options) {
  return std::make_unique<SupervisedProgram>(loop, launch, options);
}

}  // namespace agon::judge
