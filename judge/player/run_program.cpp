#include "judge/player/player.hpp"
#include "judge/player/run_program.hpp"
#include "judge/sandbox/process_channel.hpp"

namespace agon::judge {
namespace {

constexpr double kCheckEveryMs = 200;

struct OutputOnlyCodec final : Codec {
  std::optional<std::string> encode(const Request& /*request*/) override { return ""; }

  std::optional<Response> decode(std::string_view bytes, KeptOutput& output) override {
    output.add(bytes);
    return std::nullopt;
  }
};

}  // namespace

Response run_program(const Launch& launch, const Limits& limits, double limit_ms,
                     const ProgramHooks& hooks) {
  EventLoop loop;
  auto channel = std::make_unique<ProcessChannel>(
      loop, launch, ProcessChannel::Options{limits.memory_mb, /*pause=*/false});
  ProcessChannel& process = *channel;
  process.await_arrival();
  Player player(loop, std::move(channel), std::make_unique<OutputOnlyCodec>(), {.limits = limits});
  player.output().on_text = hooks.on_output;
  player.say_goodbye(0, RawMessage(), {limit_ms});
  while (true) {
    Response response =
        await_all(loop, std::array{&player}, after_ms(loop.now(), kCheckEveryMs))[0];
    if (player.next_poll() == Instant::max()) {
      const bool failed = response.verdict == Verdict::ok && !process.exit_status()->is_success();
      return failed ? Response{Verdict::crash, process.await_ending()} : response;
    }
    if (hooks.check) {
      hooks.check();
    }
  }
}

}  // namespace agon::judge
