#include "judge/platform/places.hpp"
#include "judge/player/run_program.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/store/build.hpp"
#include "judge/store/snapshot.hpp"

namespace agon::judge {
namespace {

constexpr int kMemoryMegabytes = 4096;
constexpr int kTmpForBuildMegabytes = 1024;

constexpr std::size_t kShownBytes = 4096;  ///< Of the output's start, and of its end.

fs::path sdk_library() { return install_prefix() / "lib/libagon.a"; }

class Transcript {
 public:
  void add(std::string_view bytes) {
    text_ += bytes;
    if (text_.size() > 2 * kShownBytes) {
      text_.erase(kShownBytes, text_.size() - 2 * kShownBytes);
      cut_ = true;
    }
  }

  [[nodiscard]] std::string text() const {
    return cut_ ? fmt::format("{}\n[...]\n{}", text_.substr(0, kShownBytes),
                              text_.substr(kShownBytes))
                : text_;
  }

 private:
  std::string text_;
  bool cut_ = false;
};

/// What went wrong; empty if nothing did.
std::string watch(const Launch& launch, const fs::path& folder, int limit_ms,
                  Transcript& transcript) {
  const auto check_size = [&] {
    if (is_too_large(folder)) {
      throw InputError(
          fmt::format("made more than {} GiB or {} files", kMaxAgentBytes >> 30U, kMaxAgentFiles));
    }
  };
  try {
    const Response end =
        run_program(launch, {.memory_mb = kMemoryMegabytes, .cores = host_cores()}, limit_ms,
                    {std::bind_front(&Transcript::add, &transcript), check_size});
    if (end.verdict == Verdict::timeout) {
      return fmt::format("ran past its time limit of {} ms (--build-ms)", limit_ms);
    }
    return end.verdict == Verdict::memory
               ? fmt::format("used more than {} MiB of memory", kMemoryMegabytes)
               : end.text;
  } catch (const InputError& error) {
    return error.what();
  }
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
    hand_over(folder, init::kNobody);
  }
  Transcript transcript;
  const std::string problem = watch(launch, folder, limit_ms, transcript);
  if (!problem.empty()) {
    constexpr std::uintmax_t kNearlyFull = 16U << 20U;
    if (fs::space(folder).available < kNearlyFull) {
      throw HostError(
          fmt::format("the disk that holds {} is full; free some space", cache_folder().string()));
    }
    throw InputError(
        fmt::format("the build {}. Its output:\n{}", problem, trim(transcript.text())));
  }
  hand_over(folder);
}

}  // namespace agon::judge
