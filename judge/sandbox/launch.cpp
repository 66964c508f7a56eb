#include "judge/platform/locations.hpp"
#include "judge/sandbox/launch.hpp"

namespace agon::judge {

Launch bare_launch(bool sandboxed, int cores) {
  Launch launch{.folder = "/", .sandboxed = sandboxed};
  if (sandboxed) {
    add_sandbox_basics(launch);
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
