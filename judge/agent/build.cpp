#include "judge/agent/build.hpp"
#include "judge/agent/staging.hpp"
#include "judge/host/places.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/seat/clock.hpp"
#include "judge/seat/process_seat.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon {
namespace {

constexpr int kMemoryMegabytes = 4096;
constexpr int kTmpForBuildMegabytes = 1024;
constexpr double kSizeCheckMs = 200;
constexpr std::size_t kShownBytes = 4096;  ///< Of the output's start, and of its end.

fs::path sdk_library() { return install_prefix() / "lib/libagon.a"; }

class Transcript {
 public:
  /// False if there was nothing to add.
  bool add(std::string_view bytes) {
    text_ += bytes;
    if (text_.size() > 2 * kShownBytes) {
      text_.erase(kShownBytes, text_.size() - 2 * kShownBytes);
      cut_ = true;
    }
    return !bytes.empty();
  }

  [[nodiscard]] std::string text() const {
    return cut_ ? cat(text_.substr(0, kShownBytes), "\n[...]\n", text_.substr(kShownBytes)) : text_;
  }

 private:
  std::string text_;
  bool cut_ = false;
};

/// What went wrong; empty if nothing did.
std::string watch(const Launch& launch, const fs::path& folder, int limit_ms,
                  Transcript& transcript) {
  EventLoop loop;
  ProcessSeat seat(loop, launch, {.memory_mb = kMemoryMegabytes, .pause = false});
  while (!seat.arrived()) {
    loop.wait_until(after_ms(Clock::now(), 100));
  }
  TurnClock clock(
      {static_cast<double>(limit_ms), TimeAccount::wall_cap_for(limit_ms), host_cores()});
  seat.begin_turn("");
  for (Instant size_checked = Clock::now(); !seat.close(); loop.wait_until(clock.next_reading())) {
    transcript.add(seat.read(/*insist=*/false));
    transcript.add(seat.read_errors(/*insist=*/false));
    const Instant now = Clock::now();
    if (now < clock.next_reading()) {
      continue;
    }
    const Usage usage = seat.usage();
    const TurnClock::Standing standing = clock.read(now, usage);
    if (standing == TurnClock::Standing::starved) {
      throw HostError("the machine is too busy to build an agent; run less at once");
    }
    if (standing == TurnClock::Standing::late) {
      return cat("ran past its time limit of ", limit_ms, " ms (--build-ms)");
    }
    if (usage.memory_bytes > std::int64_t{kMemoryMegabytes} << 20U) {
      return cat("used more than ", kMemoryMegabytes, " MiB of memory");
    }
    if (ms_between(size_checked, now) > kSizeCheckMs) {
      if (is_too_large(folder)) {
        return cat("made more than ", kMaxAgentBytes >> 30U, " GiB or ", kMaxAgentFiles, " files");
      }
      size_checked = Clock::now();
    }
  }
  transcript.add(seat.read(/*insist=*/true));
  transcript.add(seat.read_errors(/*insist=*/true));
  return seat.exit_status() == 0 ? "" : seat.describe_hang_up();
}

}  // namespace

std::string sdk_version_stamp() {
  return fs::exists(sdk_library()) ? Snapshot(real_path(sdk_library()), {}).hash() : "";
}

void run_build(Launch launch, const fs::path& folder, int limit_ms) {
  const fs::path sdk = launch.sandboxed ? "/agon" : install_prefix();
  launch.variables["CPATH"] = sdk / "include";
  launch.variables["LIBRARY_PATH"] = sdk / "lib";
  launch.folder = launch.sandboxed ? kAgentFolder : folder;
  launch.tmp_megabytes = kTmpForBuildMegabytes;
  launch.mounts.push_back({folder, kAgentFolder, /*writable=*/true});
  for (const char* part : {"include/agon", "lib/libagon.a"}) {
    if (fs::exists(install_prefix() / part)) {
      launch.mounts.push_back({install_prefix() / part, sdk / part});
    }
  }
  if (launch.sandboxed && drops_privileges()) {
    hand_over(folder, init::kNobody, init::kNobody);
  }
  Transcript transcript;
  const std::string problem = watch(launch, folder, limit_ms, transcript);
  if (!problem.empty()) {
    constexpr std::uintmax_t kNearlyFull = 16U << 20U;
    if (fs::space(folder).available < kNearlyFull) {
      throw HostError(
          cat("the disk that holds ", cache_folder().string(), " is full; free some space"));
    }
    throw InputError(cat("the build ", problem, ". Its output:\n", trim(transcript.text())));
  }
  hand_over(folder, ::geteuid(), ::getegid());
}

}  // namespace agon
