#include "judge/sandbox/init/init.hpp"
#include "judge/sandbox/init/messages.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace agon::judge::init {

void die(const char* what) {
  std::perror(what);
  ::_exit(1);
}

int limit(char** arguments) {
  const bool is_all = std::string_view(arguments[0]) == "all";
  std::for_each_n(kResourceLimits.begin(), is_all ? kResourceLimits.size() : 1, apply);
  ::execvp(arguments[1], arguments + 1);
  die(arguments[1]);
}

int enter(char** arguments) {
  if (::unshare(CLONE_NEWNS) != 0 ||
      ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
    die("agon-init: cannot make a mount namespace");
  }
  // Opened first, because some may lie under the folder that is about to be covered.
  std::vector<int> sources;
  for (; *arguments != nullptr && std::string_view(*arguments) != "--"; ++arguments) {
    sources.push_back(::open(*arguments, O_PATH | O_CLOEXEC));
    if (sources.back() < 0) {
      die(*arguments);
    }
  }
  if (::mount("tmpfs", kEnteredPrefix, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755,size=64k") != 0) {
    die("agon-init: cannot mount a tmpfs");
  }
  int number = 0;
  for (const int source : sources) {
    const std::string from = "/proc/self/fd/" + std::to_string(source);
    const std::string to = kEnteredPrefix + std::to_string(number++);
    struct stat status{};
    ::fstat(source, &status);
    const int made =
        S_ISDIR(status.st_mode) ? ::mkdir(to.c_str(), 0) : ::mknod(to.c_str(), S_IFREG, 0);
    if (made != 0 || ::mount(from.c_str(), to.c_str(), nullptr, MS_BIND | MS_REC, nullptr) != 0) {
      die("agon-init: cannot bind a folder");
    }
  }
  std::ranges::for_each(kResourceLimits, apply);  // While this process may still raise them.
  if (::chdir("/") != 0 || ::setgroups(0, nullptr) != 0 || ::setgid(kNobody) != 0 ||
      ::setuid(kNobody) != 0) {
    die("agon-init: cannot become an unprivileged user");
  }
  ::execv(arguments[1], arguments + 1);
  die(arguments[1]);
}

}  // namespace agon::judge::init
