#include "judge/platform/places.hpp"
#include "judge/sandbox/init/limits.hpp"
#include "judge/sandbox/launch.hpp"

namespace agon::judge {
namespace {

bool has_small_stack() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max < init::kStackBytes;
}

}  // namespace

Launch bare_launch(bool sandboxed, int cores) {
  Launch launch{.folder = "/", .sandboxed = sandboxed};
  if (sandboxed) {
    launch.variables = {{"PATH", "/usr/local/bin:/usr/bin:/bin"},
                        {"HOME", "/tmp"},
                        {"USER", "agent"},
                        {"LANG", "C.UTF-8"},
                        {"PYTHONDONTWRITEBYTECODE", "1"}};
    // Programs look up `localhost` and their user's name. NuGet waits for ever if it finds none.
    for (const char* file : {"etc/hosts", "etc/passwd"}) {
      launch.mounts.push_back({install_prefix() / "share/agon" / file, fs::path("/") / file});
    }
    if (has_small_stack()) {
      launch.mounts.push_back({install_prefix() / "libexec/agon/stack.so", "/agon/stack.so"});
      launch.variables["LD_PRELOAD"] = "/agon/stack.so";
      launch.variables["ASAN_OPTIONS"] = "verify_asan_link_order=0";
    }
  }
  for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"}) {
    launch.variables[name] = std::to_string(cores);
  }
  // These choose code for this CPU, so agents need them as much as the judge does.
  for (const char* name : {"AGON_ENGINE", "OPENBLAS_CORETYPE"}) {
    if (const std::string value = environment(name); !value.empty()) {
      launch.variables[name] = value;
    }
  }
  return launch;
}

}  // namespace agon::judge
