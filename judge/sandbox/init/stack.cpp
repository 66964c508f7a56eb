// A library that is preloaded into agents when the organiser's shell has a hard limit on the stack,
// as after `ulimit -s 8192`. No ordinary user can raise that limit. So this grows the stack as far
// as the limit allows, and maps plain memory right below it, into which deeper calls then run.
#include "judge/sandbox/init/limits.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace {

// NOLINTBEGIN(performance-no-int-to-ptr)
[[gnu::constructor]] void extend_stack() {
  using agon::judge::init::kStackBytes;
  rlimit limit{};
  if (::getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= kStackBytes) {
    return;
  }
  const auto page = static_cast<std::uintptr_t>(::getpagesize());
  std::uintptr_t top = reinterpret_cast<std::uintptr_t>(&limit) / page * page;
  for (unsigned char resident = 0; ::mincore(reinterpret_cast<void*>(top), 1, &resident) == 0;) {
    top += page;
  }
  const std::uintptr_t bottom = top - limit.rlim_cur / page * page;
  // The kernel writes there for us. That grows the stack, and fails harmlessly if it cannot.
  if (::getrlimit(RLIMIT_STACK, reinterpret_cast<rlimit*>(bottom)) == 0) {
    // If this fails, the stack stays as it was.
    [[maybe_unused]] const void* below = ::mmap(
        reinterpret_cast<void*>(top - kStackBytes), bottom - (top - kStackBytes),
        PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE | MAP_STACK, -1, 0);
  }
}
// NOLINTEND(performance-no-int-to-ptr)

}  // namespace
