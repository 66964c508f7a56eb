#include "judge/platform/places.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/toolchains.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

void add_path(Toolchains& found, const fs::path& path) {
  if (fs::exists(path) && !is_system_path(path) && std::ranges::count(found.paths, path) == 0) {
    found.paths.push_back(path);
  }
}

void add_python(Toolchains& found, const Python& python) {
  found.bins.push_back(python.program.parent_path());
  for (const fs::path& path : python.paths) {
    add_path(found, path);
  }
  found.python_packages = join(python.import_path, ":");
}

void add_node_and_java(Toolchains& found) {
  for (const char* name : {"node", "java"}) {
    const auto on_path = find_program(name);
    if (!on_path || is_system_path(real_path(*on_path))) {
      continue;
    }
    const fs::path program = real_path(*on_path);
    const fs::path prefix = program.parent_path().parent_path();
    const bool is_jdk = fs::exists(prefix / "release") && fs::exists(prefix / "lib/modules");
    const bool is_node_alone =
        fs::exists(prefix / "include/node") && fs::exists(prefix / "CHANGELOG.md");
    add_path(found, is_jdk || is_node_alone ? prefix : program);
    found.bins.push_back(program.parent_path());
  }
}

Toolchains find_with(const std::optional<Python>& python) {
  Toolchains found;
  if (python) {
    add_python(found, *python);
  }
  add_node_and_java(found);
  // A system folder goes last, or its programs would hide those of the folders after it.
  std::ranges::stable_partition(found.bins,
                                [](const std::string& bin) { return !is_system_path(bin); });
  return found;
}

}  // namespace

const Toolchains& host_toolchains() {
  static const Toolchains toolchains = find_with(path_python());
  return toolchains;
}

const Toolchains& sdk_toolchains() {
  static const Toolchains toolchains = find_with(sdk_python());
  return toolchains;
}

}  // namespace agon::judge
