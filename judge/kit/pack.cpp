#include "judge/kit/pack.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/detect.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/snapshot.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <set>

namespace agon::judge {
namespace {

/// What goes into the zip.
class Archive {
 public:
  explicit Archive(const fs::path& path) : path_(real_path(path)) {}

  void add(const fs::path& name, ZipContent::mapped_type source) {
    if (!content_.emplace(name, std::move(source)).second) {
      throw InputError(
          fmt::format("the archive needs the name {} for the SDK; rename yours", name.string()));
    }
  }

  void rename(const char* name, const char* new_name) {
    add(new_name, content_.extract(name).mapped());
  }

  /// Leaves out caches, logs, hidden folders, and this archive. A link must lead to a file in the
  /// folder.
  void add_folder(const fs::path& name, const fs::path& folder,
                  const std::vector<fs::path>& left_out = {}) {
    for (fs::recursive_directory_iterator each(folder), end; each != end; ++each) {
      const fs::path& path = each->path();
      if (each->is_directory() &&
          (path.filename() == "__pycache__" || path.filename() == "agon-logs" ||
           std::ranges::count(left_out, real_path(path)) > 0 ||
           path.filename().string().starts_with('.'))) {
        each.disable_recursion_pending();
      } else if (each->is_symlink() &&
                 !(each->is_regular_file() && is_within(real_path(path), real_path(folder)))) {
        throw InputError(
            fmt::format("{} is a link. Put what it leads to in its place", path.string()));
      } else if (each->is_regular_file() && real_path(path) != path_) {
        add(name / path.lexically_relative(folder), path);
      }
    }
  }

  [[nodiscard]] bool has(const char* name) const { return content_.contains(name); }

  /// Returns the number of files.
  [[nodiscard]] int write() const {
    write_zip(path_, content_);
    return static_cast<int>(content_.size());
  }

 private:
  fs::path path_;
  ZipContent content_;
};

constexpr const char* kPythonLauncher =
    R"(# Written by `agon pack`. The agent's own main file is now agent_main.py.
import os
import runpy
import sys

sys.argv[1:1] = {}

# The platform allows one thread, and NumPy stops if it cannot start one for each core.
for name in ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]:
    os.environ.setdefault(name, "1")
if __name__ == "__main__":
    folder = os.path.dirname(os.path.abspath(__file__))
    runpy.run_path(os.path.join(folder, "agent_main.py"), run_name="__main__")
else:
    from agent_main import *
)";

/// The newest version of glibc that a library in the folder asks for, as the number after "2.".
int glibc_needed(const fs::path& folder) {
  constexpr std::string_view kMark = "GLIBC_2.";
  int newest = 0;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string bytes = file.extension() == ".so" ? read_all(open_file(file), SIZE_MAX) : "";
    for (std::size_t at = bytes.find(kMark); at != std::string::npos;
         at = bytes.find(kMark, at + 1)) {
      newest = std::max(newest, parse_number<int>(bytes.substr(at + kMark.size(), 2)).value_or(0));
    }
  }
  return newest;
}

Packed add_python_sdk(Archive& archive, const std::string& main, const Recipe& recipe) {
  const Python& python = sdk_python();
  archive.add_folder("agon", python.package);
  archive.rename(main.c_str(), "agent_main.py");
  archive.add("main.py", fmt::format(kPythonLauncher, dump(parameter_words(recipe.parameters))));
  return {"python", fmt::format("Python {} with NumPy, on {} Linux with glibc 2.{} or later",
                                python.version.substr(0, python.version.rfind('.')), machine_name(),
                                glibc_needed(python.package))};
}

std::string for_make(const Command& command) {
  const std::string line = shell_line(command);
  if (line.find('\n') != std::string::npos) {
    throw InputError(R"(to be packed, "build" and "run" must be one line each; use a script)");
  }
  return boost::replace_all_copy(line, "$", "$$");
}

/// The command that leaves the built agent as ./main, which the platform starts.
Command finish_build(const Recipe& recipe) {
  const bool by_shell = recipe.run.size() == 3 && recipe.run[0] == "/bin/sh";
  const std::string run = by_shell ? recipe.run[2] : shell_line(recipe.run);
  const std::string arguments = shell_line(parameter_words(recipe.parameters));
  const char* write_script = R"(printf '#!/bin/sh\n%s\n' "$0" >main && chmod +x main)";
  if (run.find(' ') != std::string::npos || run.find('/') == std::string::npos) {
    return {"sh", "-c", write_script, cat(run, " ", arguments)};
  }
  const std::string find =
      fmt::format("program=$(cat .agon/program 2>/dev/null || echo {}); ", run);
  if (arguments.empty()) {
    return {"sh", "-c", find + R"([ "$program" -ef main ] || cp "$program" main)"};
  }
  return {"sh", "-c", cat(find, R"(cp "$program" agent-main && )", write_script),
          "exec ./agent-main " + arguments};
}

/// It builds the SDK, then runs the agent's own build as the judge would.
std::string makefile(const Recipe& recipe) {
  return fmt::format(
      "ifdef AGON_PACKED\n"
      "include Makefile\n"
      "else\n"
      "SDK := $(shell find agon-sdk/src -name '*.cpp')\n\n"
      ".PHONY: main\n"
      "main: agon-sdk/libagon.a\n"
      "\texport AGON_PACKED=1 CPATH=\"$(CURDIR)/agon-sdk/include\" "
      "LIBRARY_PATH=\"$(CURDIR)/agon-sdk\" AGON_TOOLS=\"$(CURDIR)/agon-sdk/tools\" "
      "agon_DIR=\"$(CURDIR)/agon-sdk/tools\" AGON_CORES=2 "
      "AGON_MAIN={}; {}\n"
      "\t{}\n\n"
      "agon-sdk/libagon.a: $(SDK:.cpp=.o)\n"
      "\t$(AR) rcs $@ $^\n\n"
      "agon-sdk/%.o: agon-sdk/%.cpp\n"
      "\t$(CXX) -std=c++20 -O2 -ffp-contract=off -Iagon-sdk/include -c $< -o $@\n"
      "endif\n",
      for_make({recipe.main}), for_make(recipe.build), for_make(finish_build(recipe)));
}

Packed add_cpp_sdk(Archive& archive, const Recipe& recipe) {
  // GNU make reads a GNUmakefile first, and ours hands over to the agent's own when it is run
  // again.
  archive.add(archive.has("Makefile") ? "GNUmakefile" : "Makefile", makefile(recipe));
  for (const char* tool : {"agon-config.cmake", "agon-config-version.cmake", "cmake.sh",
                           "common.sh", "compile.sh", "make.sh"}) {
    archive.add(fs::path("agon-sdk/tools") / tool, installed_data("tools") / tool);
  }
  archive.add_folder("agon-sdk/include/agon", install_prefix() / "include/agon");
  archive.add_folder("agon-sdk/include/nlohmann",
                     install_prefix() / "share/agon/tools/include/nlohmann");
  const fs::path sources = install_prefix() / "share/agon/src";
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sources)) {
    const fs::path name = entry.path().lexically_relative(sources);
    // The platform has one game, and the others would only make its build longer.
    const bool wanted =
        (*name.begin() != "games" && *name.begin() != "header" && name != "c_interface.cpp") ||
        is_within(name, "games/elimination");
    if (entry.is_regular_file() && wanted) {
      archive.add((name.extension() == ".cpp" ? "agon-sdk/src" : "agon-sdk/include/agon") / name,
                  entry.path());
    }
  }
  return {"cpp", "GNU make and a C++20 compiler, on Linux"};
}

}  // namespace

Packed pack_agent(const fs::path& source, const fs::path& archive_path, bool overwrite) {
  if (!overwrite && fs::exists(archive_path)) {
    throw InputError(
        fmt::format("{} exists already; give another --out, or --force", archive_path.string()));
  }
  if (real_path(archive_path) == real_path(source)) {
    throw InputError("the archive would overwrite the agent; give another --out");
  }
  Archive archive(archive_path);
  const bool is_folder = fs::is_directory(source);
  if (!is_folder && !fs::is_regular_file(source)) {
    throw InputError(fmt::format("{} is neither an agent's folder nor a file", source.string()));
  }
  if (is_folder && is_too_large(source)) {
    throw InputError(
        fmt::format("{} holds more than an agent may; pack a smaller folder", source.string()));
  }
  const Recipe recipe = detect_recipe(real_path(source), languages_of({}));
  if (is_folder) {
    archive.add_folder("", source, recipe.left_out);
  } else {
    archive.add(real_path(source).filename(), source);
  }
  std::string script = recipe.language != "Python" ? "main.py" : recipe.run.back();
  script = is_folder ? script : real_path(source).filename().string();
  const bool is_custom =
      is_folder && !read_manifest(real_path(source)).value_or(Recipe()).build.empty();
  const bool is_python = lower_case(script).ends_with(".py") && archive.has(script.c_str()) &&
                         !fs::path(script).has_parent_path() && (!is_custom || imports_sdk(source));
  const std::set<std::string> compiled{"C", "C++", "Make", "CMake"};
  if (!is_python && !is_custom && !compiled.contains(recipe.language)) {
    throw InputError(fmt::format(
        "the platform runs C++, and Python with its main file at the top. {} is neither. If the "
        "platform can build it, give a \"build\" and a \"run\" in its agent.toml",
        source.string()));
  }
  Packed packed =
      is_python ? add_python_sdk(archive, script, recipe) : add_cpp_sdk(archive, recipe);
  packed.files = archive.write();
  return packed;
}

}  // namespace agon::judge
