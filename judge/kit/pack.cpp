#include "judge/kit/pack.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/snapshot.hpp"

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

  /// Leaves out caches, hidden folders, and this archive. A link must lead to a file in the folder.
  void add_folder(const fs::path& name, const fs::path& folder) {
    for (fs::recursive_directory_iterator each(folder), end; each != end; ++each) {
      const fs::path& path = each->path();
      if (each->is_directory() &&
          (path.filename() == "__pycache__" || path.filename().string().starts_with('.'))) {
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
    R"(# Written by `agon pack`. The agent's own main.py is now agent_main.py.
import os
import runpy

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

Packed add_python_sdk(Archive& archive) {
  const Python& python = sdk_python();
  archive.add_folder("agon", python.package);
  archive.rename("main.py", "agent_main.py");
  archive.add("main.py", std::string(kPythonLauncher));
  return {"python", fmt::format("Python {} with NumPy, on {} Linux with glibc 2.{} or later",
                                python.version.substr(0, python.version.rfind('.')), machine_name(),
                                glibc_needed(python.package))};
}

std::string for_make(const Command& command) {
  std::string text;
  for (const char c : shell_line(command)) {
    if (c == '\n') {
      throw InputError(R"(to be packed, "build" and "run" must be one line each; use a script)");
    }
    text += c == '$' ? "$$" : std::string(1, c);
  }
  return text;
}

/// It builds the SDK, then runs the agent's own build as the judge would.
std::string makefile(const Manifest& manifest) {
  const bool by_shell = manifest.run.size() == 3 && manifest.run[0] == "/bin/sh";
  const std::string run = by_shell ? manifest.run[2] : shell_line(manifest.run);
  const bool one_program = run.find(' ') == std::string::npos && run.find('/') != std::string::npos;
  const Command finish =
      one_program
          ? Command{"sh", "-c", fmt::format("[ {} -ef main ] || cp {} main", run, run)}
          : Command{"sh", "-c", R"(printf '#!/bin/sh\n%s\n' "$0" >main && chmod +x main)", run};
  return fmt::format(
      "ifdef AGON_PACKED\n"
      "include Makefile\n"
      "else\n"
      "SDK := $(shell find agon-sdk/src -name '*.cpp')\n\n"
      ".PHONY: main\n"
      "main: agon-sdk/libagon.a\n"
      "\texport AGON_PACKED=1 CPATH=\"$(CURDIR)/agon-sdk/include\" "
      "LIBRARY_PATH=\"$(CURDIR)/agon-sdk\"; {}\n"
      "\t{}\n\n"
      "agon-sdk/libagon.a: $(SDK:.cpp=.o)\n"
      "\t$(AR) rcs $@ $^\n\n"
      "agon-sdk/%.o: agon-sdk/%.cpp\n"
      "\t$(CXX) -std=c++20 -O2 -ffp-contract=off -Iagon-sdk/include -c $< -o $@\n"
      "endif\n",
      for_make(manifest.build), for_make(finish));
}

Packed add_cpp_sdk(Archive& archive, const Manifest& manifest) {
  // GNU make reads a GNUmakefile first, and ours hands over to the agent's own when it is run
  // again.
  archive.add(archive.has("Makefile") ? "GNUmakefile" : "Makefile", makefile(manifest));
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
  Manifest manifest;
  if (fs::is_directory(source)) {
    manifest = read_manifest(real_path(source)).value_or(Manifest());
    if (is_too_large(source)) {
      throw InputError(
          fmt::format("{} holds more than an agent may; pack a smaller folder", source.string()));
    }
    archive.add_folder("", source);
  } else if (fs::is_regular_file(source) && lower_case(source.extension().string()) == ".py") {
    archive.add("main.py", source);
  } else {
    throw InputError(
        fmt::format("{} is neither an agent's folder nor a Python file", source.string()));
  }
  if (manifest.build.empty() && !archive.has("main.py")) {
    throw InputError(
        fmt::format("{} has neither a main.py, which the platform starts, nor a \"build\" in its "
                    "agent.toml. Add one of them",
                    source.string()));
  }
  Packed packed = archive.has("main.py") && (manifest.build.empty() || imports_sdk(source))
                      ? add_python_sdk(archive)
                      : add_cpp_sdk(archive, manifest);
  packed.files = archive.write();
  return packed;
}

}  // namespace agon::judge
