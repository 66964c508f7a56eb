// A template: a process that is set up once, and forks a fresh sandbox for each match. It never
// runs an agent's code, and never reads what a match sends. It lives in a sandbox of bubblewrap's,
// where it keeps the capabilities to make namespaces. Each fork drops them before the agent starts.
#include "judge/sandbox/init/init.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace agon::judge::init {
namespace {

using Descriptors = std::array<int, Envelope::kMaxDescriptors>;

/// Under AppArmor, bubblewrap may be allowed to make namespaces and its children not.
[[noreturn]] void fail_to_isolate() {
  fail(errno == EPERM || errno == EACCES ? Report::Kind::refused : Report::Kind::failed);
}

void require(bool is_done) {
  if (!is_done) {
    fail_to_isolate();
  }
}

/// Covers a folder with an empty one. What bubblewrap has mounted inside it stays visible.
void renew_folder(const std::filesystem::path& folder, const std::string& bytes) {
  std::vector<std::pair<std::filesystem::directory_entry, int>> mounted;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    mounted.emplace_back(entry, ::open(entry.path().c_str(), O_PATH | O_CLOEXEC));
  }
  require(::mount("tmpfs", folder.c_str(), "tmpfs", MS_NOSUID | MS_NODEV,
                  ("mode=755,size=" + bytes).c_str()) == 0);
  for (const auto& [entry, opened] : mounted) {
    const std::string from = "/proc/self/fd/" + std::to_string(opened);
    const char* to = entry.path().c_str();
    require((std::filesystem::is_directory(from) ? ::mkdir(to, 0) : ::mknod(to, S_IFREG, 0)) == 0 &&
            ::mount(from.c_str(), to, nullptr, MS_BIND | MS_REC, nullptr) == 0);
    ::close(opened);
  }
}

void start_loopback() {
  const int socket = ::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  ifreq request{};
  std::memcpy(request.ifr_name, "lo", 3);
  request.ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING;
  require(socket >= 0 && ::ioctl(socket, SIOCSIFFLAGS, &request) == 0);
  ::close(socket);
}

void drop_capabilities() {
  for (const int capability : {CAP_SYS_ADMIN, CAP_NET_ADMIN, CAP_SETPCAP}) {
    require(::prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0);
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  require(::syscall(SYS_capset, &header, none.data()) == 0);
}

/// Replaces everything that an agent can write to, so that no match sees another's traces.
void isolate(char** folders) {
  require(::unshare(CLONE_NEWNS | CLONE_NEWNET) == 0 &&
          ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0);
  // Through a writable /proc, a process could lower its own priority.
  require(::mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) ==
          0);
  require(::mount("devpts", "/dev/pts", "devpts", MS_NOSUID | MS_NOEXEC,
                  "ptmxmode=0666,mode=620") == 0);
  try {
    for (; std::string_view(*folders) != "--"; folders += 2) {
      renew_folder(folders[0], folders[1]);
    }
  } catch (const std::filesystem::filesystem_error& error) {
    errno = error.code().value();
    fail();
  }
  start_loopback();
  drop_capabilities();
}

/// Moves a request's descriptors to init's numbers, which closes the template's socket.
void take_over(Descriptors given) {
  for (int& each : given) {
    const int copy = ::fcntl(each, F_DUPFD, kFoldersFd + 1);
    ::close(std::exchange(each, copy));
  }
  for (int target = kControlFd; const int each : given) {
    ::dup2(each, target++);
    ::close(each);
  }
}

}  // namespace

char** serve(char** arguments) {
  const bool is_sandboxed = ::getpid() == 1;
  char** run_arguments = arguments;
  while (std::string_view(*run_arguments++) != "--") {
  }
  ::setsid();
  ::signal(SIGCHLD, SIG_IGN);  // The kernel reaps each init.
  while (true) {
    Envelope request;
    const ssize_t size = ::recvmsg(kControlFd, &request.header, 0);
    const auto given = request.find<Descriptors>(SCM_RIGHTS);
    if (size <= 0 || !given) {
      ::_exit(0);
    }
    const long child =
        ::syscall(SYS_clone, SIGCHLD | (is_sandboxed ? CLONE_NEWPID : 0), 0, 0, 0, 0);
    if (child <= 0) {
      const int error = errno;
      take_over(*given);
      errno = error;
      require(child == 0);
      if (is_sandboxed) {
        isolate(arguments);
      }
      return run(run_arguments);
    }
    for (const int each : *given) {
      ::close(each);
    }
  }
}

}  // namespace agon::judge::init

/// For template.py. It returns in the agent's process, which then holds only its standard streams.
extern "C" [[gnu::visibility("default")]] void agon_serve(char** arguments) {
  agon::judge::init::serve(arguments);
  ::close(agon::judge::init::kControlFd);
}
