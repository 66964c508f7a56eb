#include "judge/platform/locations.hpp"
#include "judge/platform/system.hpp"

#include <sched.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <thread>

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#endif

namespace agon::judge {

bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  ::mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == ::geteuid() && (status.st_mode & S_IWOTH) == 0 &&
         ::access(folder.c_str(), W_OK) == 0;
}

std::vector<std::string> usual_cache_folders() {
  std::vector<std::string> folders;
  if (const std::string base = environment("XDG_CACHE_HOME"); !base.empty()) {
    folders.push_back(base + "/agon");
  }
  if (const std::string home = environment("HOME"); !home.empty()) {
    folders.push_back(home + "/.cache/agon");
  }
  folders.push_back(fmt::format("/tmp/agon-cache-{}", ::geteuid()));
  return folders;
}

std::vector<std::string> environment_entries() {
#ifdef __APPLE__
  char** const environ = *::_NSGetEnviron();
#endif
  std::vector<std::string> entries;
  for (char** each = environ; *each != nullptr; ++each) {
    entries.emplace_back(*each);
  }
  return entries;
}

std::optional<fs::path> program_at(const fs::path& path) {
  const bool found = ::access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  return found ? std::optional(path) : std::nullopt;
}

#ifdef __APPLE__
const fs::path& own_path() {
  static const fs::path path = [] {
    std::array<char, PATH_MAX> text{};
    std::uint32_t size = text.size();
    ::_NSGetExecutablePath(text.data(), &size);
    return real_path(text.data());
  }();
  return path;
}

int host_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void pin_thread_to_core(int /*number*/) {}
std::optional<int> current_core() { return std::nullopt; }
void bind_to_core(int /*thread*/, std::optional<int> /*core*/) {}
#else
const fs::path& own_path() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

int host_cores() {
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void pin_thread_to_core(int number) {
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

std::optional<int> current_core() {
  const int core = ::sched_getcpu();
  return core >= 0 && core < CPU_SETSIZE ? std::optional(core) : std::nullopt;
}

void bind_to_core(int thread, std::optional<int> core) {
  thread_local cpu_set_t usual{};
  if (thread == 0 && core) {
    ::sched_getaffinity(0, sizeof usual, &usual);
  }
  cpu_set_t one{};
  CPU_SET(core.value_or(0), &one);
  ::sched_setaffinity(thread, sizeof one, core ? &one : &usual);
}
#endif

std::int64_t host_memory_mb() { return ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) >> 20U; }

std::string machine_name() {
  utsname machine{};
  ::uname(&machine);
  return machine.machine;
}

}  // namespace agon::judge
