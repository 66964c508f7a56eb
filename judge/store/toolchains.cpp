#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/toolchains.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>

namespace agon::judge {
namespace {

/// How far above a program the top of its toolchain may be.
constexpr int kMaxLevels = 4;

std::optional<fs::path> find_for(const Language& language, const std::string& name) {
  std::optional<fs::path> found = find_program(name);
  for (const std::string& listed : language.folders) {
    const fs::path path =
        fs::path(listed.starts_with("~/") ? environment("HOME") + listed.substr(1) : listed) / name;
    std::error_code none;
    found = !found && fs::is_regular_file(path, none) ? path : found;
  }
  return found;
}

/// Asks a version manager, such as rustup, which toolchain its programs stand for. Empty if there
/// is none.
fs::path ask_for_home(const Language& language) {
  Command command = language.locate;
  const auto program = command.empty() ? std::nullopt : find_for(language, command[0]);
  if (!program) {
    return {};
  }
  command[0] = *program;
  const Captured answer = capture(command);
  return answer.status.is_success() ? trim(answer.out) : "";
}

/// The parts of a conda environment. The others hold settings, passwords and other environments.
bool is_conda_part(const fs::path& path) {
  const std::string name = path.filename();
  return name == "bin" || name == "lib" || name == "libexec" || name == "include" ||
         name == "share" || name.ends_with("-conda-linux-gnu");
}

/// What a sandbox must show so that the program at this real path works.
std::vector<fs::path> parts_around(const fs::path& program, const Language& language) {
  std::vector<fs::path> parts;
  fs::path top = program;
  for (int level = 0; level < kMaxLevels; ++level) {
    top = top.parent_path();
    std::error_code none;
    if (fs::exists(top / "conda-meta", none)) {
      std::ranges::copy_if(list_folder(top), std::back_inserter(parts), is_conda_part);
      break;
    }
    if (parts.empty() && !language.home.empty() && fs::exists(top / language.home[0], none)) {
      for (const std::string& part : language.home | std::views::drop(1)) {
        parts.push_back(top / part);
      }
    }
  }
  if (std::ranges::none_of(parts, [&](const fs::path& part) { return is_within(program, part); })) {
    parts.push_back(program);
  }
  return parts;
}

Toolchain find_toolchain(const Language& language) {
  Toolchain toolchain;
  const fs::path home = ask_for_home(language);
  for (const std::string& name : language.programs) {
    const auto found = !home.empty() && fs::exists(home / "bin" / name) ? home / "bin" / name
                                                                        : find_for(language, name);
    if (!found) {
      continue;
    }
    toolchain.programs.push_back(name);
    if (name == "python3") {
      continue;
    }
    const fs::path program = real_path(*found);
    const FileStatus status = file_status(program).value_or(FileStatus());
    toolchain.stamp += fmt::format("{} {} {}\n", program.string(), status.size, status.modified_ns);
    for (const fs::path& part :
         is_system_path(program) ? std::vector<fs::path>() : parts_around(program, language)) {
      if (fs::exists(part) && std::ranges::count(toolchain.paths, part) == 0) {
        toolchain.paths.push_back(part);
      }
    }
    const bool is_visible =
        is_system_path(*found) || std::ranges::count(toolchain.paths, found->parent_path()) > 0;
    toolchain.bins.push_back((is_visible ? *found : program).parent_path());
  }
  return toolchain;
}

}  // namespace

const Toolchain& toolchain_of(const Language& language) {
  static std::mutex mutex;
  static std::map<const Language*, Toolchain> known;
  const std::scoped_lock lock(mutex);
  if (!known.contains(&language)) {
    known[&language] = find_toolchain(language);
  }
  return known.at(&language);
}

}  // namespace agon::judge
