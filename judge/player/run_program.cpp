#include "judge/player/player.hpp"
#include "judge/player/run_program.hpp"
#include "judge/sandbox/process_channel.hpp"

namespace agon::judge {
namespace {

constexpr double kCheckEveryMs = 200;

struct OutputOnlyCodec final : Codec {
  std::optional<std::string> encode(const Request& /*request*/) override { return ""; }

  std::optional<Response> decode(std::string_view bytes, CapturedOutput& output) override {
    output.add(bytes);
    return std::nullopt;
  }
};

}  // namespace

Response run_program(const Launch& launch, const Limits& limits, double limit_ms,
                     const ProgramHooks& hooks) {
  EventLoop loop;
  auto channel = start_program(loop, launch, {limits.memory_mb, /*pause=*/false});
  ProcessChannel& process = *channel;
  process.await_arrival();
  Player player(loop, std::move(channel), std::make_unique<OutputOnlyCodec>(), {.limits = limits});
  player.output().on_text = hooks.on_output;
  const auto folders = process.open_folders();
  const std::vector<fs::path> paths = list_of(folders, &std::pair<Fd, fs::path>::second);
  player.say_goodbye(0, RawMessage(), {limit_ms});
  Response response;
  while (player.next_poll() != Instant::max()) {
    response = await_all(loop, std::array{&player}, after_ms(loop.now(), kCheckEveryMs))[0];
    if (hooks.on_folders) {
      hooks.on_folders(paths, /*is_done=*/false);
    }
  }
  if (response.verdict == Verdict::ok && !process.exit_status()->is_success()) {
    return {Verdict::crash, process.await_ending()};
  }
  player.dismiss();
  if (hooks.on_folders && response.verdict == Verdict::ok) {
    hooks.on_folders(paths, /*is_done=*/true);
  }
  return response;
}

}  // namespace agon::judge
