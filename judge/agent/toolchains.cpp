#include "judge/agent/toolchains.hpp"
#include "judge/host/places.hpp"
#include "judge/host/process.hpp"
#include "judge/host/report.hpp"
#include "judge/sandbox/bubblewrap.hpp"

#include <agon/protocol/text.hpp>

#include <algorithm>

namespace agon {
namespace {

// It imports only what Python has loaded already, so no file in the working folder can get run.
constexpr const char* kPythonProbe =
    "import sys, site\n"
    "print(sys.executable, sys.prefix, sys.base_prefix, site.USER_SITE if site.ENABLE_USER_SITE "
    "else '', sep='\\n')";

void add_path(Toolchains& found, const fs::path& path) {
  if (fs::exists(path) && !is_system_path(path) && std::ranges::count(found.paths, path) == 0) {
    found.paths.push_back(path);
  }
}

void add_python(Toolchains& found) {
  if (!find_program("python3")) {
    return;
  }
  const Captured answer = capture({"python3", "-c", kPythonProbe});
  const auto lines = split(answer.out, '\n');
  if (answer.status != 0 || lines.size() != 5) {
    report::warning("the python3 on the PATH does not work, so sandboxes get the system's: " +
                    answer.err);
    return;
  }
  const fs::path program = lines[0];
  found.bins.push_back(program.parent_path());
  add_path(found, program.parent_path());
  // The real program's prefix too: a link to it may pass through names that differ from
  // base_prefix.
  for (const fs::path& prefix :
       {fs::path(lines[1]), fs::path(lines[2]), real_path(program).parent_path().parent_path()}) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
      add_path(found, prefix / part);
    }
  }
  if (!lines[3].empty() && fs::exists(lines[3])) {
    found.python_packages = lines[3];
    add_path(found, lines[3]);
  }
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

}  // namespace

const Toolchains& host_toolchains() {
  static const Toolchains toolchains = [] {
    Toolchains found;
    add_python(found);
    add_node_and_java(found);
    // A system folder goes last, or its programs would hide those of the folders after it.
    std::ranges::stable_partition(found.bins,
                                  [](const std::string& bin) { return !is_system_path(bin); });
    return found;
  }();
  return toolchains;
}

}  // namespace agon
