#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/linux/advice.hpp"
#include "judge/sandbox/linux/bubblewrap.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace agon::judge {
namespace {

constexpr std::array kSystemFolders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
constexpr const char* kCertificateAuthorities = "/etc/ssl/certs/ca-certificates.crt";
constexpr const char* kInit = "libexec/agon/agon-init";
constexpr const char* kInitInside = "/agon/init";

void append(Command& command, std::initializer_list<std::string> words) {
  command.insert(command.end(), words);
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

/// The folders that a sandbox may write to, with their sizes in MiB. A folder without a size would
/// be free memory.
std::vector<std::pair<fs::path, std::int64_t>> writable_folders(const Launch& launch) {
  std::vector<std::pair<fs::path, std::int64_t>> folders{{"/dev/shm", kTmpMegabytes},
                                                         {"/tmp", launch.tmp_megabytes}};
  for (const Mount& mount : launch.mounts) {
    if (mount.writable_megabytes != 0) {
      folders.emplace_back(mount.target, mount.writable_megabytes);
    }
  }
  return folders;
}

fs::path original_of(const fs::path& writable) { return "/agon/original" / writable.filename(); }

/// All but the launch's own mounts.
Command base_options(const Launch& launch, bool is_template) {
  static const Command system_mounts = find_system_mounts();
  Command words{"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
                "--new-session", "--as-pid-1",     "--hostname",       "agon"};
  if (is_template) {
    append(words, {"--cap-add", "CAP_SYS_ADMIN", "--cap-add", "CAP_NET_ADMIN", "--cap-add",
                   "CAP_SETPCAP"});
  }
  append(words, {"--uid", "1000", "--gid", "1000"});  // The user that etc/passwd names.
  words.insert(words.end(), system_mounts.begin(), system_mounts.end());
  // Through a writable /proc, a process could lower its own priority.
  append(words, {"--proc", "/proc", "--remount-ro", "/proc"});
  // A shared mapping of /dev/zero is memory that no process is seen to hold. /dev/full reads alike.
  append(words, {"--dev", "/dev", "--dev-bind", "/dev/full", "/dev/zero"});
  for (const auto& [folder, megabytes] : writable_folders(launch)) {
    // A template's folders are only the paths at which each of its forks mounts its own.
    if (is_template) {
      append(words, {"--dir", folder});
    } else {
      append(words, {"--size", fmt::to_string(megabytes << 20U), "--tmpfs", folder});
    }
  }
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

/// What comes before init's path in a sandbox's command.
Command bubblewrap_command(const Launch& launch, std::vector<Mount> mounts, bool is_template) {
  fs::path bwrap = bubblewrap_path();
  if (bwrap.empty()) {
    throw HostError(explain_sandbox_failure("bwrap is not on the PATH", bwrap));
  }
  Command command;
  if (drops_privileges()) {
    command = {install_prefix() / kInit, "enter"};
    for (Mount& mount : mounts) {
      command.push_back(std::exchange(
          mount.source, fmt::format("{}{}", init::kEnteredPrefix, command.size() - 2)));
    }
    if (!is_system_path(bwrap)) {  // The other user may be unable to reach it where it is.
      command.push_back(bwrap);
      bwrap = fmt::format("{}{}", init::kEnteredPrefix, command.size() - 3);
    }
    command.emplace_back("--");
  }
  command.push_back(bwrap);
  std::ranges::move(base_options(launch, is_template), std::back_inserter(command));
  for (const Mount& mount : mounts) {
    append(command, {"--ro-bind", mount.source,
                     mount.writable_megabytes == 0 ? mount.target : original_of(mount.target)});
  }
  append(command, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"});
  return command;
}

/// The arguments of `agon-init run`.
Command run_arguments(const Launch& launch, int own_processes) {
  Command words{launch.folder,
                fmt::to_string(launch.sandboxed ? launch.max_processes + own_processes : 0)};
  for (const Mount& mount : launch.mounts) {
    if (launch.sandboxed && mount.writable_megabytes != 0) {
      append(words, {fmt::to_string(static_cast<int>(mount.copying)), original_of(mount.target),
                     mount.target});
    }
  }
  words.emplace_back("--");
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  return words;
}

/// Collects the files of Agon's own that a command needs.
struct OwnFiles {
  explicit OwnFiles(const Launch& launch) : is_sandboxed(launch.sandboxed), mounts(launch.mounts) {}

  /// Returns the path at which the command finds the file.
  std::string add(const fs::path& installed, const char* inside) {
    mounts.push_back({install_prefix() / installed, inside});
    return is_sandboxed ? mounts.back().target : mounts.back().source;
  }

  bool is_sandboxed;
  std::vector<Mount> mounts;
};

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

std::size_t python_script_index(const Command& command) {
  const std::size_t at = command.at(0) == "/usr/bin/env" ? 1 : 0;
  const bool is_script = command.size() > at + 1 &&
                         (command[at] == "python3" || command[at] == "/usr/bin/python3") &&
                         !command[at + 1].starts_with('-');
  return is_script ? at + 1 : 0;
}

Command supervised_command(const Launch& launch) {
  OwnFiles files(launch);
  const std::string init = files.add(kInit, kInitInside);
  Command command = launch.sandboxed
                        ? bubblewrap_command(launch, files.mounts, /*is_template=*/false)
                        : Command();
  append(command, {init, "run"});
  std::ranges::move(run_arguments(launch, /*own_processes=*/1), std::back_inserter(command));
  return command;
}

TemplateCommand template_command(const Launch& launch) {
  OwnFiles files(launch);
  const std::string init = files.add(kInit, kInitInside);
  TemplateCommand made{.variables = launch.variables};
  Command words;
  if (const std::size_t at = python_script_index(launch.command); at != 0) {
    const fs::path script = launch.command[at];
    fs::path sources = (launch.folder / script).lexically_normal().parent_path();
    const auto given = launch.variables.find("PYTHONPATH");
    std::string whole_path = launch.sandboxed ? "" : environment("PYTHONPATH");
    if (given != launch.variables.end()) {
      whole_path = given->second;
    }
    if (launch.sandboxed) {
      // Python runs a sitecustomize.py from its path, so the template's has nothing of a
      // stranger's.
      Command trusted;
      for (const fs::path entry : split(whole_path, ':')) {
        if (entry.is_absolute() && !is_within(entry, kAgentFolder) &&
            !is_within(entry, kGameFolder)) {
          trusted.push_back(entry);
        }
      }
      made.variables["PYTHONPATH"] = join(trusted, ":");
      if (is_within(sources, kAgentFolder)) {
        sources = original_of(kAgentFolder) / sources.lexically_relative(kAgentFolder);
      }
    }
    words = {init,
             "limit",
             launch.sandboxed ? "all" : "stack",
             launch.command[at - 1],
             files.add("share/agon/template.py", "/agon/template.py"),
             files.add("libexec/agon/template.so", "/agon/template.so"),
             sources,
             whole_path,
             script,
             fmt::to_string(launch.command.size() - at - 1),
             launch.is_adapted ? "adapter" : "script"};
  }
  append(words, {init, "serve"});
  for (const auto& [folder, megabytes] : writable_folders(launch)) {
    append(words, {folder, fmt::to_string(megabytes << 20U)});
  }
  words.emplace_back("--");
  std::ranges::move(run_arguments(launch, /*own_processes=*/2), std::back_inserter(words));
  if (launch.sandboxed) {
    made.command = bubblewrap_command(launch, files.mounts, /*is_template=*/true);
  }
  std::ranges::move(words, std::back_inserter(made.command));
  return made;
}

const fs::path& bubblewrap_path() {
  static const fs::path path = [] {
    fs::path first = find_program("bwrap").value_or("");
    if (first != install_prefix() / "libexec/agon/bin/bwrap") {
      return first;
    }
    // The system's own gets its security updates, and is the one that AppArmor's profiles name.
    const std::string folders = environment("PATH");
    const auto other = find_program("bwrap", "/usr/bin" + folders.substr(folders.find(':')));
    const std::string version = other ? capture({*other, "--version"}).out : "";
    const auto words = split(trim(version), ' ');
    const auto numbers = split(words.empty() ? "" : words.back(), '.');
    const bool is_new = numbers.size() >= 2 &&
                        std::pair(parse_number<int>(numbers[0]).value_or(0),
                                  parse_number<int>(numbers[1]).value_or(0)) >= std::pair(0, 8);
    return is_new ? *other : first;
  }();
  return path;
}

}  // namespace agon::judge
