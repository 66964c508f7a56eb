#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/linux/meter.hpp"

#include <sys/statvfs.h>

namespace agon::judge {

bool has_sandbox() { return true; }

const char* process_timing() { return can_count_descendants() ? "cpu counter" : "process clocks"; }

DiskUse disk_use(const Fd& folder) {
  struct statvfs status{};
  ::fstatvfs(folder.get(), &status);
  return {static_cast<std::int64_t>((status.f_blocks - status.f_bfree) * status.f_frsize),
          static_cast<std::int64_t>(status.f_files - status.f_ffree)};
}

}  // namespace agon::judge
