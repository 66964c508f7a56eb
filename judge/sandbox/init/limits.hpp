// The resource limits of a sandboxed program. They replace those of the organiser's shell.
#pragma once

#include <sys/resource.h>

#include <array>

namespace agon::judge::init {

inline constexpr rlim_t kStackBytes = rlim_t{512} << 20U;

struct ResourceLimit {
  const char* name;
  int resource;
  rlim_t value;
};

inline constexpr std::array<ResourceLimit, 7> kResourceLimits{{
    {"stack_bytes", RLIMIT_STACK, kStackBytes},
    {"open_files", RLIMIT_NOFILE, 4096},
    {"address_space_bytes", RLIMIT_AS, RLIM_INFINITY},
    {"data_bytes", RLIMIT_DATA, RLIM_INFINITY},
    {"file_bytes", RLIMIT_FSIZE, RLIM_INFINITY},
    {"cpu_seconds", RLIMIT_CPU, RLIM_INFINITY},
    {"pending_signals", RLIMIT_SIGPENDING, 1024},
}};

/// Sets a limit of this process, and returns its value. Only a privileged process can pass the hard
/// limit that it inherited, so any other gets that one.
inline rlim_t apply(const ResourceLimit& wanted) {
  rlimit limit{wanted.value, wanted.value};
  if (::setrlimit(wanted.resource, &limit) != 0 && ::getrlimit(wanted.resource, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(wanted.resource, &limit);
  }
  return limit.rlim_cur;
}

}  // namespace agon::judge::init
