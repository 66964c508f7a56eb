#include "judge/sandbox/linux/advice.hpp"

#include <fcntl.h>

namespace agon::judge {
namespace {

/// Empty if no setting of the kernel forbids a namespace that the sandbox needs.
std::string sysctl_remedy(const fs::path& root) {
  std::vector<std::string> names;
  for (const char* kind : {"user", "mnt", "pid", "net", "ipc", "uts", "cgroup"}) {
    if (kernel_setting(root / fmt::format("proc/sys/user/max_{}_namespaces", kind)) == "0") {
      names.push_back(fmt::format("user.max_{}_namespaces", kind));
    }
  }
  if (!names.empty()) {
    return fmt::format(
        "This machine has {} = 0. Have an administrator raise that with sysctl, to 10000 for "
        "example",
        join(names, " = 0 and "));
  }
  return kernel_setting(root / "proc/sys/kernel/unprivileged_userns_clone") == "0"
             ? "Have an administrator set the sysctl kernel.unprivileged_userns_clone to 1"
             : "";
}

/// Empty outside a container.
std::string container_remedy(const fs::path& root) {
  if (fs::exists(root / "run/.containerenv")) {
    return "This is a Podman container. Start it with: podman run --user 1000 --security-opt "
           "unmask=ALL --security-opt label=disable";
  }
  return fs::exists(root / ".dockerenv")
             ? "This is a Docker container. Start it with: docker run --user 1000 --security-opt "
               "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
               "systempaths=unconfined"
             : "";
}

std::string apparmor_remedy(const fs::path& bwrap, const fs::path& root) {
  if (kernel_setting(root / "proc/sys/kernel/apparmor_restrict_unprivileged_userns") != "1") {
    return "";
  }
  return fmt::format(
      "AppArmor restricts user namespaces here. {}ave an administrator add the profile in "
      "docs/sandbox.md, for /usr/bin/bwrap. It lets every user make user namespaces through that "
      "program",
      is_within(real_path(bwrap), "/usr/bin")
          ? "H"
          : "Install the system's bubblewrap, with apt install bubblewrap, and h");
}

std::string remedy_for(std::string_view cause, const fs::path& bwrap, const fs::path& root) {
  const auto mentions = [&](std::string_view text) {
    return cause.find(text) != std::string_view::npos;
  };
  if (bwrap.empty() || mentions("Unknown option")) {
    return "Install bubblewrap 0.8 or later, with apt install bubblewrap or from conda-forge";
  }
  if (mentions("Too many open files") || mentions("temporarily unavailable") ||
      mentions("Cannot allocate")) {
    return "The machine is short of descriptors, processes or memory: raise the limit (see ulimit "
           "-a), or run less at once";
  }
  if (mentions("not implemented")) {
    return "Agon needs Linux 5.10 or later";
  }
  if (mentions("source path") || mentions("No such file")) {
    return "Check that the path exists and that you can read it";
  }
  std::vector<std::string> remedies{
      sysctl_remedy(root), container_remedy(root),
      mentions("agon-init: cannot")
          ? "This root user lacks CAP_SYS_ADMIN: run Agon as an ordinary user"
          : apparmor_remedy(bwrap, root)};
  std::erase(remedies, "");
  return remedies.empty() ? "Allow user namespaces. In a container, its seccomp and AppArmor "
                            "profiles must permit them, and /proc must be unmasked"
                          : join(remedies, "\n");
}

}  // namespace

std::string kernel_setting(const fs::path& path) {
  return std::string(trim(read_all(Fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC)))));
}

std::string explain_sandbox_failure(std::string_view cause, const fs::path& bwrap,
                                    const fs::path& root) {
  return fmt::format(
      "the sandbox cannot be set up{}: {}\n{}\nFor agents that you trust, --no-sandbox runs "
      "without it.",
      bwrap.empty() ? "" : " with " + bwrap.string(), trim(cause), remedy_for(cause, bwrap, root));
}

}  // namespace agon::judge
