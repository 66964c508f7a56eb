#include "judge/platform/places.hpp"

#include <sched.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

namespace agon::judge {
namespace {

/// Makes `folder`, and tells whether it belongs to this user alone.
bool claim(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  ::mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == ::geteuid() && (status.st_mode & S_IWOTH) == 0 &&
         ::access(folder.c_str(), W_OK) == 0;
}

fs::path choose_cache() {
  std::vector<std::string> tried;
  if (const std::string chosen = environment("AGON_CACHE"); !chosen.empty()) {
    tried.push_back(chosen);
  } else {
    if (const std::string base = environment("XDG_CACHE_HOME"); !base.empty()) {
      tried.push_back(base + "/agon");
    }
    if (const std::string home = environment("HOME"); !home.empty()) {
      tried.push_back(home + "/.cache/agon");
    }
    tried.push_back(fmt::format("/tmp/agon-cache-{}", ::geteuid()));
  }
  for (const std::string& folder : tried) {
    if (claim(folder)) {
      return real_path(folder);
    }
  }
  throw HostError(
      fmt::format("cannot make a cache folder (tried {}). Set AGON_CACHE to a folder that only you "
                  "can write to",
                  join(tried)));
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return value == nullptr ? "" : value;
}

std::vector<std::string> variable_names() {
  std::vector<std::string> names;
  for (char** each = environ; *each != nullptr; ++each) {
    names.emplace_back(split(*each, '=').front());
  }
  return names;
}

const fs::path& own_path() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

fs::path install_prefix() { return own_path().parent_path().parent_path(); }

const fs::path& cache_folder() {
  static const fs::path folder = choose_cache();
  return folder;
}

std::optional<fs::path> find_program(const std::string& name) {
  const std::string path = environment("PATH");
  for (const std::string_view folder :
       split(path.empty() ? "/usr/bin:/bin" : std::string_view(path), ':')) {
    fs::path program = fs::path(folder) / name;
    if (program.is_absolute() && ::access(program.c_str(), X_OK) == 0 &&
        fs::is_regular_file(program)) {
      return program;
    }
  }
  return std::nullopt;
}

int host_cores() {
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void hold_thread_to_core(int number) {
  cpu_set_t cores{};
  ::sched_getaffinity(0, sizeof cores, &cores);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && number-- == 0) {
      CPU_ZERO(&cores);
      CPU_SET(core, &cores);
      ::sched_setaffinity(0, sizeof cores, &cores);
      return;
    }
  }
}

std::int64_t host_memory_mb() { return ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) >> 20U; }

std::string machine_name() {
  utsname machine{};
  ::uname(&machine);
  return machine.machine;
}

}  // namespace agon::judge
