#include "judge/platform/files.hpp"
#include "judge/sandbox/linux/seccomp.hpp"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <memory>

namespace agon::judge {
namespace {

class FilterBuilder {
 public:
  /// The call returns `error` without running, if its arguments meet the conditions.
  void refuse(const char* name, int error, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int call = seccomp_syscall_resolve_name(name);
    if (call != __NR_SCMP_ERROR) {
      check(seccomp_rule_add_array(context_.get(), SCMP_ACT_ERRNO(error), call, conditions.size(),
                                   conditions.begin()));
    }
  }

  std::string program() {
    const Fd file(::memfd_create("filter", MFD_CLOEXEC));
    check(file ? seccomp_export_bpf(context_.get(), file.get()) : -errno);
    ::lseek(file.get(), 0, SEEK_SET);
    return read_all(file);
  }

 private:
  static void check(int result) {
    if (result < 0) {
      throw HostError("cannot build the seccomp filter", -result);
    }
  }

  std::unique_ptr<void, void (*)(void*)> context_{seccomp_init(SCMP_ACT_ALLOW), &seccomp_release};
};

std::string build_filter() {
  FilterBuilder filter;
  // A lone process is paused through its own group, so it may not join init's.
  constexpr scmp_datum_t kInt = 0xFFFFFFFF;
  filter.refuse("setpgid", EPERM, {{1, SCMP_CMP_MASKED_EQ, kInt, 1}});
  // Ways to have the kernel send SIGCONT, which would undo a pause. A filter cannot see a timer's
  // signal, so the Meter looks for that.
  filter.refuse("fcntl", EPERM,
                {{1, SCMP_CMP_MASKED_EQ, kInt, F_SETSIG}, {2, SCMP_CMP_MASKED_EQ, kInt, SIGCONT}});
  filter.refuse(
      "prctl", EPERM,
      {{0, SCMP_CMP_MASKED_EQ, kInt, PR_SET_PDEATHSIG}, {1, SCMP_CMP_MASKED_EQ, kInt, SIGCONT}});
  // Memory that no process is seen to hold.
  for (const char* name : {"memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open",
                           "io_uring_setup"}) {
    filter.refuse(name, ENOSYS);
  }
  constexpr unsigned kSharedAnonymous = MAP_SHARED | MAP_ANONYMOUS;
  filter.refuse("mmap", EPERM, {{3, SCMP_CMP_MASKED_EQ, kSharedAnonymous, kSharedAnonymous}});
  // An agent may not lower its own priority, because its waits would look like the host's fault.
  filter.refuse("setpriority", EPERM);
  // Nor may it choose its core or its scheduling. These calls do nothing and report success,
  // because .NET stops if they fail.
  for (const char* name :
       {"sched_setaffinity", "sched_setattr", "sched_setparam", "sched_setscheduler"}) {
    filter.refuse(name, 0);
  }
  filter.refuse("prlimit64", EPERM, {{0, SCMP_CMP_MASKED_EQ, kInt, 1}});  // Init's limits.
  // Parts of the kernel that namespaces do not divide, or that no agent needs.
  for (const char* name :
       {"ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "keyctl", "add_key",
        "request_key", "bpf", "perf_event_open", "userfaultfd", "syslog"}) {
    filter.refuse(name, EPERM);
  }
  // Families such as AF_VSOCK reach past a network namespace.
  filter.refuse("socket", EAFNOSUPPORT, {{0, SCMP_CMP_GT, AF_NETLINK, 0}});
  return filter.program();
}

}  // namespace

const std::string& seccomp_filter() {
  static const std::string filter = build_filter();
  return filter;
}

}  // namespace agon::judge
