#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/linux/bubblewrap.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace agon::judge {
namespace {

constexpr std::array kSystemFolders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
constexpr const char* kCertificateAuthorities = "/etc/ssl/certs/ca-certificates.crt";
constexpr const char* kInitInside = "/agon/init";

void append(Command& command, std::initializer_list<std::string> words) {
  command.insert(command.end(), words);
}

std::string kernel_setting(const char* path) {
  return std::string(trim(read_all(Fd(::open(path, O_RDONLY | O_CLOEXEC)))));
}

Command find_system_mounts() {
  Command words;
  for (const char* folder : kSystemFolders) {
    if (fs::is_symlink(folder)) {
      append(words, {"--symlink", fs::read_symlink(folder), folder});
    } else if (fs::exists(folder)) {
      append(words, {"--ro-bind", folder, folder});
    }
  }
  for (const fs::directory_entry& entry : fs::directory_iterator("/etc")) {
    const std::string name = entry.path().filename();
    if (name == "alternatives" || name == "ld.so.cache" || name.starts_with("java")) {
      append(words, {"--ro-bind", entry.path(), entry.path()});
    }
  }
  // Debian 13's pip reads this list as it starts, even with no network to use.
  append(words, {"--ro-bind-try", kCertificateAuthorities, kCertificateAuthorities});
  return words;
}

/// All but the launch's own mounts. Every writable place has a size, or it would be free memory.
Command base_options(const Launch& launch) {
  static const Command system_mounts = find_system_mounts();
  Command words{"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
                "--new-session", "--as-pid-1",     "--hostname",       "agon"};
  append(words, {"--uid", "1000", "--gid", "1000"});  // The user that etc/passwd names.
  words.insert(words.end(), system_mounts.begin(), system_mounts.end());
  // Through a writable /proc, a process could lower its own priority.
  append(words, {"--proc", "/proc", "--remount-ro", "/proc"});
  // A shared mapping of /dev/zero is memory that no process is seen to hold. /dev/full reads alike.
  append(words, {"--dev", "/dev", "--dev-bind", "/dev/full", "/dev/zero"});
  append(words, {"--size", fmt::to_string(kTmpMegabytes << 20U), "--tmpfs", "/dev/shm"});
  append(words,
         {"--size", fmt::to_string(std::int64_t{launch.tmp_megabytes} << 20U), "--tmpfs", "/tmp"});
  for (const fs::path& path : launch.hidden) {
    if (fs::is_directory(path)) {
      append(words, {"--tmpfs", path, "--remount-ro", path});
    } else if (fs::exists(path)) {
      append(words, {"--ro-bind", "/dev/null", path});
    }
  }
  return words;
}

/// Whether the judge is root, and so runs sandboxed programs as another user.
bool drops_privileges() {
  // Root of a user namespace that maps one user is an ordinary user to the kernel.
  static const bool drops =
      ::geteuid() == 0 && !kernel_setting("/proc/self/uid_map").ends_with(" 1");
  return drops;
}

bool has_small_stack() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max < init::kStackBytes;
}

}  // namespace

void add_sandbox_basics(Launch& launch) {
  launch.variables = {{"PATH", "/usr/local/bin:/usr/bin:/bin"},
                      {"HOME", "/tmp"},
                      {"USER", "agent"},
                      {"LANG", "C.UTF-8"},
                      {"PYTHONDONTWRITEBYTECODE", "1"}};
  // Programs look up `localhost` and their user's name. NuGet waits for ever if it finds none.
  for (const char* file : {"etc/hosts", "etc/passwd"}) {
    launch.mounts.push_back({install_prefix() / "share/agon" / file, fs::path("/") / file});
  }
  if (has_small_stack()) {
    launch.mounts.push_back({install_prefix() / "libexec/agon/stack.so", "/agon/stack.so"});
    launch.variables["LD_PRELOAD"] = "/agon/stack.so";
    launch.variables["ASAN_OPTIONS"] = "verify_asan_link_order=0";
  }
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(kSystemFolders,
                             [&](const char* folder) { return is_within(path, folder); });
}

Command supervised_command(const Launch& launch) {
  const fs::path init = install_prefix() / "libexec/agon/agon-init";
  Command command;
  Command copies;
  if (launch.sandboxed) {
    auto bwrap = find_program("bwrap");
    if (!bwrap) {
      throw HostError(explain_sandbox_failure("bwrap is not on the PATH"));
    }
    std::vector<Mount> mounts = launch.mounts;
    mounts.push_back({init, kInitInside});
    if (drops_privileges()) {
      command = {init, "enter"};
      for (Mount& mount : mounts) {
        command.push_back(std::exchange(
            mount.source, fmt::format("{}{}", init::kEnteredPrefix, command.size() - 2)));
      }
      if (!is_system_path(*bwrap)) {  // The other user may be unable to reach it where it is.
        command.push_back(*bwrap);
        bwrap = fmt::format("{}{}", init::kEnteredPrefix, command.size() - 3);
      }
      command.emplace_back("--");
    }
    command.push_back(*bwrap);
    std::ranges::move(base_options(launch), std::back_inserter(command));
    for (const Mount& mount : mounts) {
      if (mount.writable_megabytes == 0) {
        append(command, {"--ro-bind", mount.source, mount.target});
        continue;
      }
      const fs::path original = "/agon/original" / mount.target.filename();
      append(command, {"--ro-bind", mount.source, original, "--size",
                       fmt::to_string(std::int64_t{mount.writable_megabytes} << 20U), "--tmpfs",
                       mount.target});
      append(copies, {fmt::to_string(static_cast<int>(mount.copying)), original, mount.target});
    }
    append(command, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", kInitInside});
  } else {
    command.push_back(init);
  }
  append(command,
         {"run", launch.folder, fmt::to_string(launch.sandboxed ? launch.max_processes : 0)});
  command.insert(command.end(), copies.begin(), copies.end());
  command.emplace_back("--");
  command.insert(command.end(), launch.command.begin(), launch.command.end());
  return command;
}

std::string explain_sandbox_failure(std::string_view cause) {
  const auto mentions = [&](std::string_view text) {
    return cause.find(text) != std::string_view::npos;
  };
  std::string remedy =
      "Allow user namespaces. In a container, its seccomp and AppArmor profiles must permit them, "
      "and /proc must be unmasked";
  if (mentions("not on the PATH") || mentions("Unknown option")) {
    remedy = "Install bubblewrap 0.8 or later, with apt install bubblewrap or from conda-forge";
  } else if (mentions("Too many open files") || mentions("temporarily unavailable") ||
             mentions("Cannot allocate")) {
    remedy =
        "The machine is short of descriptors, processes or memory: raise the limit (see ulimit "
        "-a), or run less at once";
  } else if (mentions("not implemented")) {
    remedy = "Agon needs Linux 5.10 or later";
  } else if (mentions("agon-init: cannot")) {
    remedy = "This root user lacks CAP_SYS_ADMIN: run Agon as an ordinary user";
  } else if (mentions("source path") || mentions("No such file")) {
    remedy = "Check that the path exists and that you can read it";
  } else if (kernel_setting("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") == "1") {
    remedy =
        "AppArmor restricts user namespaces here: give bwrap a profile that allows them (see "
        "docs/sandbox.md)";
  } else if (kernel_setting("/proc/sys/kernel/unprivileged_userns_clone") == "0") {
    remedy = "Have an administrator set the sysctl kernel.unprivileged_userns_clone to 1";
  } else if (kernel_setting("/proc/sys/user/max_user_namespaces") == "0") {
    remedy = "Have an administrator raise the sysctl user.max_user_namespaces";
  }
  return fmt::format(
      "the sandbox cannot be set up: {}\n{}. For agents that you trust, --no-sandbox runs without "
      "it.",
      trim(cause), remedy);
}

}  // namespace agon::judge
