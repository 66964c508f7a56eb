#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/pythons.hpp"

#include <algorithm>
#include <array>

namespace agon::judge {
namespace {

// It imports only what Python has loaded already, so no file in the working folder can get run.
constexpr const char* kProbe = R"(
import _imp, os, site, sys
user = site.USER_SITE if site.ENABLE_USER_SITE and os.path.exists(site.USER_SITE) else ""
def find(name):
    paths = [each + "/" + name for each in [user, *site.getsitepackages()] if each]
    return next(filter(os.path.exists, paths), "")
# The second suffix is that of the stable ABI, for which the SDK needs Python 3.12.
suffixes = _imp.extension_suffixes()[:2 if sys.version_info >= (3, 12) else 1]
cores = ["_core" + suffix for suffix in suffixes]
own = next(filter(None, [find("agon/" + core) for core in cores]), "")
for line in [sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, user,
             " ".join(cores), own, find("numpy"), find("torch")]:
    sys.stdout.buffer.write(os.fsencode(line) + b"\n")
)";

std::optional<Python> inspect_python(const fs::path& program) {
  const Captured answer = capture({program, "-c", kProbe});
  std::array<std::string_view, 9> facts;
  const auto lines = split(answer.out, '\n');
  if (!answer.status.is_success() || lines.size() != facts.size() + 1) {
    report::warning(fmt::format("{} does not work, so agents get another Python: {}",
                                program.string(), answer.err));
    return std::nullopt;
  }
  std::copy_n(lines.begin(), facts.size(), facts.begin());
  const auto& [executable, version, prefix, base_prefix, user_packages, extension_names,
               own_extension, numpy, torch] = facts;
  Python python{.program = executable,
                .version = std::string(version),
                .is_virtual = prefix != base_prefix,
                .has_torch = !torch.empty()};
  python.paths.push_back(python.program.parent_path());
  // The program may be a link into a folder that is neither prefix, so that folder is needed too.
  for (const fs::path& top : {fs::path(prefix), fs::path(base_prefix),
                              real_path(python.program).parent_path().parent_path()}) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
      python.paths.push_back(top / part);
    }
  }
  python.package = fs::path(own_extension).parent_path();
  if (python.package.empty()) {
    python.package = install_prefix() / "lib/agon/python/agon";
    python.import_path.push_back(python.package.parent_path());
  }
  if (!user_packages.empty()) {
    python.import_path.emplace_back(user_packages);
  }
  python.paths.insert(python.paths.end(), python.import_path.begin(), python.import_path.end());
  python.runs_sdk = !numpy.empty() &&
                    std::ranges::any_of(split(extension_names, ' '), [&](std::string_view name) {
                      return fs::exists(python.package / name);
                    });
  return python;
}

bool is_sdk_import(std::string_view line) {
  std::string words(trim(line.substr(0, line.find('#'))));
  std::ranges::replace_if(
      words, [](char c) { return c == '.' || c == ',' || c == ';' || c == '\t'; }, ' ');
  words += ' ';
  // The referee helper runs on any Python.
  if (words.find(" agon referee ") != std::string::npos || words == "from agon import referee ") {
    return false;
  }
  return words.starts_with("from agon ") ||
         (words.starts_with("import ") && words.find(" agon ") != std::string::npos);
}

bool file_imports_sdk(const fs::path& file) {
  const std::string text = fs::is_symlink(file) ? "" : read_all(open_file(file));
  return std::ranges::any_of(split(without_bom(text), '\n'), is_sdk_import);
}

}  // namespace

const std::optional<Python>& path_python() {
  static const std::optional<Python> python = [] {
    const auto program = find_program("python3");
    return program ? inspect_python(*program) : std::nullopt;
  }();
  return python;
}

const std::vector<Python>& sdk_pythons() {
  static const std::vector<Python> pythons = [] {
    const fs::path system = "/usr/bin/python3";
    std::vector<Python> found;
    const auto consider = [&](const std::optional<Python>& python) {
      if (python && python->runs_sdk) {
        found.push_back(*python);
      }
    };
    // A checkout's environment sees the system's packages too, so it goes before that Python.
    const bool on_path = path_python() && path_python()->program != system;
    if (on_path) {
      consider(path_python());
    }
    if (const fs::path own = install_prefix() / "venv/bin/python3"; fs::exists(own)) {
      consider(inspect_python(own));
    }
    if (system.is_absolute() && fs::exists(system)) {
      consider(on_path || !path_python() ? inspect_python(system) : path_python());
    }
    if (on_path && path_python()->is_virtual && !path_python()->runs_sdk && !found.empty()) {
      report::warning(
          fmt::format("the active Python environment lacks agon-sdk, so the SDK runs on {} "
                      "instead. To use it, run `pip install .` in Agon's checkout",
                      found.front().program.string()));
    }
    return found;
  }();
  return pythons;
}

const Python& sdk_python() {
  if (sdk_pythons().empty()) {
    throw HostError(
        "no Python here can run Agon's SDK. Put Python 3.12 or later on the PATH, with NumPy. In "
        "a checkout of Agon, run `./dev build`, or `pip install .` with the python3 that is on the "
        "PATH");
  }
  return sdk_pythons().front();
}

std::map<std::string, std::string> variables_for(const Python& python) {
  return {{"PATH", join_path_list({python.program.parent_path(), environment("PATH")})},
          {"PYTHONPATH",
           join_path_list({environment("PYTHONPATH"), join_path_list(python.import_path)})}};
}

void add_to_python_path(Launch& launch, const std::string& folder, ImportOrder order) {
  std::string& path = launch.variables["PYTHONPATH"];
  if (path.empty() && !launch.sandboxed) {
    path = environment("PYTHONPATH");
  }
  path =
      order == ImportOrder::first ? join_path_list({folder, path}) : join_path_list({path, folder});
}

bool imports_sdk(const fs::path& source) {
  if (!fs::is_directory(source)) {
    return file_imports_sdk(source);
  }
  std::error_code ignored;
  for (fs::recursive_directory_iterator each(source, ignored), end; each != end;
       each.increment(ignored)) {
    if (each->path().extension() == ".py" && each->is_regular_file(ignored) &&
        file_imports_sdk(each->path())) {
      return true;
    }
  }
  return false;
}

}  // namespace agon::judge
